/* A file as its author wrote it, before preprocessing. */
#pragma once

#include "lexer.h"

typedef struct
{
  gsize offset;
  /* No comment, continuation or macro call runs into this line, so the file can be cut here. */
  bool is_boundary;
  /* The name of the line's directive, if it has one, and the token after that. */
  Lexeme directive;
  Lexeme argument;
} SourceLine;

typedef struct
{
  char *path;
  char *contents;
  /* The contents after any byte order mark. */
  const char *text;
  gsize length;
  GArray *lines;
} Source;

Source *source_load (const char *path, GError **error);
void source_free (Source *self);

guint source_count_lines (const Source *self);
/* Lines count from 1. Any line past the last is an empty one at the end of the file. */
const SourceLine *source_get_line (const Source *self, guint number);
guint source_find_line (const Source *self, const char *position);
/* The nearest line that is a boundary, from this one up or down. */
guint source_boundary_before (const Source *self, guint number);
guint source_boundary_after (const Source *self, guint number);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Source, source_free)
