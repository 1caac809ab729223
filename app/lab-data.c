#include "lab-data.h"

#include "lab-config.h"

#include <glib/gi18n.h>
#include <locale.h>

/* The program lies one folder below the build folder, or below the prefix. */
static char *
find (const char *in_build, const char *installed)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *top = g_canonicalize_filename ("../..", program != NULL ? program : "/");
  g_autofree char *sign_of_build = g_build_filename (top, "data/lab-config.h", NULL);

  return g_canonicalize_filename (
      g_file_test (sign_of_build, G_FILE_TEST_EXISTS) ? in_build : installed, top);
}

void
lab_data_set_locale (void)
{
  g_autofree char *folder = find ("data/po", LAB_LOCALE_FOLDER);

  setlocale (LC_ALL, "");
  /* Our text is UTF-8, and GLib would print question marks for it in the C locale. */
  if (g_str_equal (setlocale (LC_CTYPE, NULL), "C"))
    setlocale (LC_CTYPE, "C.UTF-8");

  bindtextdomain (GETTEXT_PACKAGE, folder);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}

char *
lab_data_find_toolchain (void)
{
  return find ("app/toolchain-uninstalled.ini", LAB_DATA_FOLDER "/await-lab/toolchain.ini");
}

GSettings *
lab_data_open_settings (void)
{
  g_autofree char *folder = find ("data", LAB_DATA_FOLDER "/glib-2.0/schemas");
  GSettingsSchemaSource *source =
      g_settings_schema_source_new_from_directory (folder, NULL, TRUE, NULL);
  g_autoptr (GSettingsSchema) schema = NULL;

  if (source == NULL)
    return NULL;

  schema = g_settings_schema_source_lookup (source, LAB_APP_ID, FALSE);
  g_settings_schema_source_unref (source);
  return schema != NULL ? g_settings_new_full (schema, NULL, NULL) : NULL;
}
