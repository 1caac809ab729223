/* A source file as text, and what it takes to write it back as it was. */
#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

#define LAB_DOCUMENT_LIMIT (4 << 20)

typedef struct
{
  /* NULL until a new document is saved. */
  GFile *file;
  /* What it is shown and compiled as. It ends in ".c". */
  char *name;
  /* Valid UTF-8 without a BOM, and with LF for the line ends of a CRLF file. */
  char *text;

  char *etag;
  gboolean has_bom;
  gboolean has_crlf;
  /* Bytes that were not UTF-8 have been replaced. */
  gboolean is_lossy;
} LabDocument;

LabDocument *lab_document_new (const char *name, const char *text);
void lab_document_free (LabDocument *self);

/* To be shown only, so it may be lossy. */
LabDocument *lab_document_read (GFile *file, GError **error);
/* To be edited or run. The error names the file. */
LabDocument *lab_document_open (GFile *file, GError **error);

/* Whether another program has written the file since it was read or saved. */
gboolean lab_document_is_stale (const LabDocument *self);

/* Saves to @file, which becomes the document's. With NULL it saves to its own, unless stale. */
gboolean lab_document_save (LabDocument *self, GFile *file, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LabDocument, lab_document_free)

G_END_DECLS
