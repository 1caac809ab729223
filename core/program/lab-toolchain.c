#include "lab-toolchain.h"

#include <glib/gi18n.h>

#define GROUP "Toolchain"

void
lab_toolchain_free (LabToolchain *self)
{
  g_free (self->awaitc);
  g_free (self->host);
  g_strfreev (self->flags);
  g_free (self);
}

static gboolean
add_flags (GStrvBuilder *builder, GKeyFile *keys, const char *folder, GError **error)
{
  g_auto (GStrv) includes = g_key_file_get_string_list (keys, GROUP, "includes", NULL, error);
  g_auto (GStrv) flags = NULL;

  if (includes == NULL ||
      (flags = g_key_file_get_string_list (keys, GROUP, "flags", NULL, error)) == NULL)
    return FALSE;

  for (char **include = includes; *include != NULL; include++)
    {
      g_autofree char *path = g_canonicalize_filename (*include, folder);
      g_autofree char *flag = g_strconcat ("-I", path, NULL);

      g_strv_builder_add (builder, flag);
    }
  g_strv_builder_addv (builder, (const char **) flags);
  return TRUE;
}

static gboolean
add_user_flags (GStrvBuilder *builder, GError **error)
{
  const char *text = g_getenv ("CFLAGS");
  g_auto (GStrv) flags = NULL;

  if (text == NULL || text[strspn (text, " \t\n")] == '\0')
    return TRUE;

  if (!g_shell_parse_argv (text, NULL, &flags, error))
    {
      g_prefix_error (error, "CFLAGS: ");
      return FALSE;
    }
  g_strv_builder_addv (builder, (const char **) flags);
  return TRUE;
}

static char *
read_path (GKeyFile *keys, const char *key, const char *folder, GError **error)
{
  g_autofree char *path = g_key_file_get_string (keys, GROUP, key, error);

  return path != NULL ? g_canonicalize_filename (path, folder) : NULL;
}

LabToolchain *
lab_toolchain_load (const char *path, GError **error)
{
  LabToolchain *self = g_new0 (LabToolchain, 1);
  g_autoptr (GKeyFile) keys = g_key_file_new ();
  g_autoptr (GStrvBuilder) flags = g_strv_builder_new ();
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autofree char *folder = g_path_get_dirname (absolute);

  if (!g_key_file_load_from_file (keys, path, G_KEY_FILE_NONE, error) ||
      (self->awaitc = read_path (keys, "awaitc", folder, error)) == NULL ||
      (self->host = read_path (keys, "host", folder, error)) == NULL ||
      !add_flags (flags, keys, folder, error))
    g_prefix_error (error, _ ("Cannot open “%s”: "), path);
  else if (add_user_flags (flags, error))
    {
      self->flags = g_strv_builder_end (flags);
      return self;
    }

  lab_toolchain_free (self);
  return NULL;
}
