#pragma once

#include <glib/gstdio.h>

/* g_test_run() in a temporary folder. G_TEST_OPTION_ISOLATE_DIRS leaks, which LeakSanitizer sees.
 */
static inline int
run_tests_in_a_folder (void)
{
  g_autofree char *folder = g_dir_make_tmp ("await-test-XXXXXX", NULL);
  int status;

  g_assert_no_errno (g_chdir (folder));
  status = g_test_run ();
  g_assert_true (g_spawn_sync ("/", (char *[]){ "rm", "-r", folder, NULL }, NULL,
                               G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL, NULL));
  return status;
}
