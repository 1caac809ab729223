#include "lab-document.h"

#include "lab-file.h"

#include <glib/gi18n.h>

#define BOM "\xef\xbb\xbf"

static char *
dup_source_name (GFile *file)
{
  g_autofree char *name = lab_file_dup_name (file);

  return g_strconcat (name, g_str_has_suffix (name, ".c") ? "" : ".c", NULL);
}

LabDocument *
lab_document_new (const char *name, const char *text)
{
  LabDocument *self = g_new0 (LabDocument, 1);

  self->name = g_strdup (name);
  self->text = g_strdup (text);
  return self;
}

void
lab_document_free (LabDocument *self)
{
  g_clear_object (&self->file);
  g_free (self->name);
  g_free (self->text);
  g_free (self->etag);
  g_free (self);
}

static char *
replace_all (const char *text, const char *old, const char *new)
{
  g_auto (GStrv) parts = g_strsplit (text, old, -1);

  return g_strjoinv (new, parts);
}

static gboolean
ends_all_lines_in_crlf (const char *text)
{
  for (const char *end = strchr (text, '\n'); end != NULL; end = strchr (end + 1, '\n'))
    if (end == text || end[-1] != '\r')
      return FALSE;
  return strchr (text, '\n') != NULL;
}

static void
decode (LabDocument *self, const char *contents, gsize length)
{
  gsize skip = g_str_has_prefix (contents, BOM) ? strlen (BOM) : 0;
  g_autofree char *text = g_utf8_make_valid (contents + skip, (gssize) (length - skip));

  self->is_lossy = !g_utf8_validate_len (contents, length, NULL);
  self->has_bom = skip > 0;
  self->has_crlf = ends_all_lines_in_crlf (text);
  self->text = self->has_crlf ? replace_all (text, "\r\n", "\n") : g_steal_pointer (&text);
}

static char *
encode (const LabDocument *self)
{
  g_autofree char *lines = self->has_crlf ? replace_all (self->text, "\r\n", "\n") : NULL;
  g_autofree char *text = lines != NULL ? replace_all (lines, "\n", "\r\n") : g_strdup (self->text);

  return g_strconcat (self->has_bom ? BOM : "", text, NULL);
}

/* A trace can name anything, and reading a pipe or a device would hang the window. */
static gboolean
check_is_ordinary (GFile *file, GError **error)
{
  g_autoptr (GFileInfo) info =
      g_file_query_info (file, G_FILE_ATTRIBUTE_STANDARD_TYPE "," G_FILE_ATTRIBUTE_STANDARD_SIZE,
                         G_FILE_QUERY_INFO_NONE, NULL, error);

  if (info == NULL)
    return FALSE;
  if (g_file_info_get_file_type (info) == G_FILE_TYPE_REGULAR &&
      g_file_info_get_size (info) <= LAB_DOCUMENT_LIMIT)
    return TRUE;

  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE,
               _ ("Only ordinary files of up to %d MiB are shown"), LAB_DOCUMENT_LIMIT >> 20);
  return FALSE;
}

LabDocument *
lab_document_read (GFile *file, GError **error)
{
  g_autofree char *contents = NULL;
  LabDocument *self;
  gsize length;
  char *etag;

  if (!check_is_ordinary (file, error) ||
      !g_file_load_contents (file, NULL, &contents, &length, &etag, error))
    return NULL;

  self = g_new (LabDocument, 1);
  *self =
      (LabDocument){ .file = g_object_ref (file), .name = dup_source_name (file), .etag = etag };
  decode (self, contents, length);
  return self;
}

LabDocument *
lab_document_open (GFile *file, GError **error)
{
  LabDocument *self = lab_document_read (file, error);
  g_autofree char *name = lab_file_dup_name (file);

  if (self != NULL && !self->is_lossy)
    return self;

  if (self != NULL)
    {
      lab_document_free (self);
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _ ("It is not UTF-8 text"));
    }
  g_prefix_error (error, _ ("Cannot open “%s”: "), name);
  return NULL;
}

gboolean
lab_document_is_stale (const LabDocument *self)
{
  g_autoptr (GFileInfo) info = NULL;

  if (self->file != NULL)
    info = g_file_query_info (self->file, G_FILE_ATTRIBUTE_ETAG_VALUE, G_FILE_QUERY_INFO_NONE, NULL,
                              NULL);
  return info != NULL && g_strcmp0 (g_file_info_get_etag (info), self->etag) != 0;
}

gboolean
lab_document_save (LabDocument *self, GFile *file, GError **error)
{
  g_autoptr (GFile) target = g_object_ref (file != NULL ? file : self->file);
  g_autofree char *name = lab_file_dup_name (target);
  g_autofree char *contents = encode (self);
  char *etag = NULL;

  if (file == NULL && lab_document_is_stale (self))
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG,
                         _ ("Another program has changed it. Use Save As."));
  else if (lab_file_write (target, contents, &etag, error))
    {
      g_set_object (&self->file, target);
      g_free (self->etag);
      self->etag = etag;
      g_free (self->name);
      self->name = dup_source_name (target);
      return TRUE;
    }

  g_prefix_error (error, _ ("Cannot save “%s”: "), name);
  return FALSE;
}
