/* Only in builds with LeakSanitizer. GLib makes a table of quarks as it is loaded, and on purpose
 * never frees it when it is outgrown, as it is by a window like ours. A suppression cannot single
 * it out, since its stack ends at g_malloc(). So what libraries allocate as they load is exempt. */
#include <sanitizer/lsan_interface.h>

__attribute__ ((section (".preinit_array"),
                used)) static void (*const before_libraries) (void) = __lsan_disable;

static void __attribute__ ((constructor)) after_libraries (void)
{
  __lsan_enable ();
}
