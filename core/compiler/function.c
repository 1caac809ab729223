/* What an await must save is read off the generated code: a variable lives from its declaration to
 * the last line that names it, and further if a loop or a label leads back to such a line. */

#include "function.h"

#include "diagnostics.h"

#include <string.h>

static void
site_clear (gpointer site)
{
  g_ptr_array_unref (((Site *) site)->saved);
}

Function *
function_new (const Function *outer, Output *output, const char *name)
{
  Function *self = g_new (Function, 1);

  *self = (Function){
    .unit = outer->unit,
    .scopes = outer->scopes,
    .name = name,
    .title = name,
    .output = output_reserve (output),
    .before = outer->before,
    .after = outer->after,
    .open = g_ptr_array_new (),
    .by_name = g_hash_table_new (g_str_hash, g_str_equal),
    .sites = g_ptr_array_new_with_free_func (site_clear),
    .pins = g_ptr_array_new (),
    .loops = g_ptr_array_new (),
  };
  return self;
}

void
function_free (Function *self)
{
  g_ptr_array_unref (self->open);
  g_hash_table_unref (self->by_name);
  g_ptr_array_unref (self->sites);
  g_ptr_array_unref (self->pins);
  g_ptr_array_unref (self->loops);
  g_free (self);
}

static void
note_use (Function *self, Variable *variable)
{
  variable->end_site = self->sites->len;
  variable->lives_to_scope_end |= self->n_labels > variable->first_label;
  if (self->loops->len > variable->loop_depth)
    variable->loop_end = self->loops->pdata[variable->loop_depth];
}

static void
note_uses (Function *self, const char *text)
{
  g_autoptr (GString) name = g_string_new (NULL);
  Lexer lexer = lexer_init (text, strlen (text));
  Lexeme previous = { 0 };

  for (Lexeme lexeme; (lexeme = lexer_next (&lexer)).kind != LEXEME_END; previous = lexeme)
    if (lexeme.kind == LEXEME_NAME &&
        !(previous.kind == LEXEME_PUNCTUATOR && lexeme_is_any (previous, ". ->")))
      {
        Variable *variable;

        g_string_append_len (g_string_truncate (name, 0), lexeme.start, (gssize) lexeme.length);
        variable = g_hash_table_lookup (self->by_name, name->str);
        if (variable != NULL)
          note_use (self, variable);
      }
}

void
emit (Function *self, const char *format, ...)
{
  va_list arguments;
  const char *text;

  va_start (arguments, format);
  text = unit_take (self->unit, g_strdup_vprintf (format, arguments));
  va_end (arguments);

  note_uses (self, text);
  output_add (self->output, text);
}

const char *
function_new_name (Function *self, const char *prefix)
{
  return unit_printf (self->unit, "%s_%u", prefix, ++self->n_names);
}

const char *
function_name_type (Function *self, CXType type, guint token)
{
  const char *name = type_get_value_name (self->unit, type, self->scopes->local_names);

  if (name != NULL)
    return name;

  report (self->unit, token, "declare the type outside the function, with a tag or a typedef",
          "awaitc must name the type of this value, and it has no name at file scope");
  return "int";
}

const char *
function_get_zero (Function *self, CXType type, guint token)
{
  if (!type_is_record (type) && !type_is_vector (type))
    return "0";
  return unit_printf (self->unit, "(%s){}", function_name_type (self, type, token));
}

void
function_track (Function *self, Variable *variable)
{
  if (variable->member != NULL)
    {
      variable->outer_pinned = self->pinned;
      self->pinned = variable;
      return;
    }

  variable->first_site = variable->end_site = self->sites->len;
  variable->first_label = self->n_labels;
  variable->loop_depth = self->loops->len;
  g_ptr_array_add (self->open, variable);
  g_hash_table_insert (self->by_name, (gpointer) variable->text, variable);
}

Variable *
function_track_temporary (Function *self, const char *name, CXType type)
{
  Variable *variable = unit_alloc (self->unit, sizeof (Variable));

  *variable = (Variable){ .name = name, .text = name, .type = type };
  function_track (self, variable);
  return variable;
}

bool
function_is_temporary (const Function *self, const char *text)
{
  const Variable *variable = g_hash_table_lookup (self->by_name, text);

  return variable != NULL && variable->declaration == NULL;
}

Mark
function_mark (const Function *self)
{
  return (Mark){ self->open->len, self->scope, self->pinned };
}

/* A label anywhere in a loop leads to every line of it. */
static guint
find_end_site (const Function *self, const Variable *variable)
{
  const LoopEnd *loop = variable->loop_end;

  if (variable->lives_to_scope_end || (loop != NULL && loop->n_labels > variable->first_label))
    return self->sites->len;
  return MAX (variable->end_site, loop != NULL ? loop->n_sites : 0);
}

void
function_leave_scope (Function *self, Mark mark)
{
  for (guint i = mark.n_open; i < self->open->len; i++)
    {
      Variable *variable = self->open->pdata[i];
      guint end = find_end_site (self, variable);

      for (guint site = variable->first_site; site < end; site++)
        g_ptr_array_add (((Site *) self->sites->pdata[site])->saved, variable);
      g_hash_table_remove (self->by_name, variable->text);
    }

  g_ptr_array_set_size (self->open, (int) mark.n_open);
  self->scope = mark.scope;
  self->pinned = mark.pinned;
}

void
function_begin_loop (Function *self)
{
  g_ptr_array_add (self->loops, unit_alloc (self->unit, sizeof (LoopEnd)));
}

void
function_end_loop (Function *self)
{
  LoopEnd *end = g_ptr_array_remove_index (self->loops, self->loops->len - 1);

  *end = (LoopEnd){ self->sites->len, self->n_labels };
}

void
function_add_site (Function *self, Site site)
{
  Site *copy = unit_alloc (self->unit, sizeof (Site));

  *copy = site;
  copy->output = output_reserve (self->output);
  copy->saved = g_ptr_array_new ();
  copy->pinned = self->pinned;
  g_ptr_array_add (self->sites, copy);
}
