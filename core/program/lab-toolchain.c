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

static GStrv
read_flags (GKeyFile *keys, const char *folder, GError **error)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) includes = g_key_file_get_string_list (keys, GROUP, "includes", NULL, error);
  g_auto (GStrv) flags = NULL;
  g_auto (GStrv) user_flags = NULL;

  if (includes == NULL ||
      (flags = g_key_file_get_string_list (keys, GROUP, "flags", NULL, error)) == NULL)
    return NULL;

  for (char **include = includes; *include != NULL; include++)
    {
      g_autofree char *path = g_canonicalize_filename (*include, folder);
      g_autofree char *flag = g_strconcat ("-I", path, NULL);

      g_strv_builder_add (builder, flag);
    }
  g_strv_builder_addv (builder, (const char **) flags);
  if (g_getenv ("CFLAGS") != NULL &&
      g_shell_parse_argv (g_getenv ("CFLAGS"), NULL, &user_flags, NULL))
    g_strv_builder_addv (builder, (const char **) user_flags);
  return g_strv_builder_end (builder);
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
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autofree char *folder = g_path_get_dirname (absolute);

  if (g_key_file_load_from_file (keys, path, G_KEY_FILE_NONE, error) &&
      (self->awaitc = read_path (keys, "awaitc", folder, error)) != NULL &&
      (self->host = read_path (keys, "host", folder, error)) != NULL &&
      (self->flags = read_flags (keys, folder, error)) != NULL)
    return self;

  lab_toolchain_free (self);
  g_prefix_error (error, _ ("Cannot open “%s”: "), path);
  return NULL;
}
