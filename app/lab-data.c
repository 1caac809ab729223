#include "lab-data.h"

#include "lab-config.h"

#include <glib/gi18n.h>

static char *
find_folder (const char *in_build, const char *installed)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *data = g_canonicalize_filename ("../../data", program != NULL ? program : "/");
  g_autofree char *schemas = g_build_filename (data, "gschemas.compiled", NULL);

  if (g_file_test (schemas, G_FILE_TEST_EXISTS))
    return g_build_filename (data, in_build, NULL);
  return g_strdup (installed);
}

void
lab_data_bind_translations (void)
{
  g_autofree char *folder = find_folder ("po", LAB_LOCALE_FOLDER);

  bindtextdomain (GETTEXT_PACKAGE, folder);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}

GSettings *
lab_data_open_settings (void)
{
  g_autofree char *folder = find_folder (".", LAB_SCHEMA_FOLDER);
  GSettingsSchemaSource *source =
      g_settings_schema_source_new_from_directory (folder, NULL, TRUE, NULL);
  g_autoptr (GSettingsSchema) schema = NULL;

  if (source == NULL)
    return NULL;

  schema = g_settings_schema_source_lookup (source, LAB_APP_ID, FALSE);
  g_settings_schema_source_unref (source);
  return schema != NULL ? g_settings_new_full (schema, NULL, NULL) : NULL;
}
