#include "unit.h"

#include "diagnostics.h"

#include <string.h>

/* A longer gap inside a statement is closed up, at the cost of exact line numbers after it. */
#define MAX_LINE_GAP 8

Unit *
unit_new (const Source *source)
{
  Unit *self = g_new0 (Unit, 1);

  self->source = source;
  self->files = g_hash_table_new (NULL, NULL);
  self->directives = g_array_new (FALSE, FALSE, sizeof (Directive));
  self->macros = g_hash_table_new (g_str_hash, g_str_equal);
  self->errors = g_array_new (FALSE, FALSE, sizeof (Diagnostic));
  self->rewrites = g_array_new (FALSE, FALSE, sizeof (Rewrite));
  self->declared = g_hash_table_new (g_str_hash, g_str_equal);
  self->strings = g_string_chunk_new (1 << 16);
  self->blocks = g_ptr_array_new_with_free_func (g_free);
  return self;
}

void
unit_free (Unit *self)
{
  g_hash_table_unref (self->files);
  g_free (self->tokens);
  g_array_unref (self->directives);
  g_hash_table_unref (self->macros);
  g_array_unref (self->errors);
  g_array_unref (self->rewrites);
  g_hash_table_unref (self->declared);
  g_string_chunk_free (self->strings);
  g_ptr_array_unref (self->blocks);
  g_free (self);
}

gpointer
unit_alloc (Unit *self, gsize size)
{
  gpointer block = g_malloc0 (MAX (size, 1));

  g_ptr_array_add (self->blocks, block);
  return block;
}

const char *
unit_take (Unit *self, char *text)
{
  g_ptr_array_add (self->blocks, text);
  return text;
}

const char *
unit_printf (Unit *self, const char *format, ...)
{
  va_list arguments;
  char *text;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  return unit_take (self, text);
}

bool
token_is (const Unit *self, guint token, const char *text)
{
  return token < self->n_tokens && strcmp (self->tokens[token].text, text) == 0;
}

bool
token_is_any (const Unit *self, guint token, const char *words)
{
  return token < self->n_tokens && is_any_word (self->tokens[token].text, words);
}

bool
token_is_typeof (const Unit *self, guint token)
{
  return token_is_any (self, token, "typeof __typeof __typeof__ typeof_unqual __typeof_unqual__");
}

bool
token_is_asm (const Unit *self, guint token)
{
  return token_is_any (self, token, "asm __asm __asm__");
}

bool
token_is_attribute (const Unit *self, guint token)
{
  return token_is_any (self, token, "__attribute__ __attribute");
}

guint
token_skip (const Unit *self, guint token)
{
  return MAX (token, self->tokens[token].partner) + 1;
}

void
unit_edit (Unit *self, guint first, guint last, const char *text)
{
  self->tokens[first].edit = text;
  self->tokens[first].edit_last = last;
}

static void
append_gap (GString *text, const Token *previous, const Token *token)
{
  guint gap = token->line - previous->line;

  if (token->file == previous->file && gap > 0 && gap <= MAX_LINE_GAP)
    while (gap-- > 0)
      g_string_append_c (text, '\n');
  else if (token->spaced && strchr (",;)", token->text[0]) == NULL && text->len > 0 &&
           text->str[text->len - 1] != ' ')
    g_string_append_c (text, ' ');

  if (token->pragmas != NULL)
    g_string_append_printf (text, " %s ", token->pragmas);
}

const char *
unit_print (Unit *self, guint first, guint last)
{
  GString *text = g_string_new (NULL);

  for (guint i = first; i <= last; i++)
    {
      const Token *token = &self->tokens[i];
      bool is_edited = token->edit != NULL && token->edit_last <= last;

      if (i > first)
        append_gap (text, token - 1, token);
      g_string_append (text, is_edited ? token->edit : token->text);
      if (is_edited)
        i = token->edit_last;
    }
  return unit_take (self, g_string_free (text, FALSE));
}

const char *
form_get_word (Form form)
{
  static const char *const words[N_FORMS] = {
    [FORM_NONE] = "",
    [FORM_AWAIT] = "await",
    [FORM_AWAIT_ANYWHERE] = "await_anywhere",
    [FORM_START] = "aw_start",
    [FORM_BLOCK_ON] = "aw_block_on",
    [FORM_RUN] = "aw_run",
    [FORM_RUN_CANCELLABLE] = "aw_run_cancellable",
    [FORM_GIO] = "aw_gio",
    [FORM_JOIN] = "aw_join",
    [FORM_TAKE] = "aw_take",
    [FORM_AWAITER] = "aw_awaiter",
    [FORM_OWNER] = "aw_owner",
    [FORM_OWN] = "aw_own",
    [FORM_BORROW] = "aw_borrow",
    [FORM_ERROR] = "AW_ERROR",
    [FORM_READY] = "AW_READY",
    [FORM_READY_DATA] = "AW_READY_DATA",
    [FORM_RESULT] = "AW_RESULT",
  };

  return words[form];
}

bool
form_needs_lowering (Form form)
{
  return form != FORM_NONE && form != FORM_BORROW;
}
