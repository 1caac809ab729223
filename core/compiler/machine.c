/* One body, inlined into two functions: the entry, which starts at the top, and the one that
 * resumes.
 *
 *   T f__body (AwChain *aw_chain, guint aw_state, void *aw_resumed, parameters)
 *   T f__aw (AwChain *aw_chain, parameters)
 *   void f__resume (AwChain *aw_chain, AwFrame *aw_frame)
 */

#include "lowering.h"

const char *
describe_entry (Function *self, CXType function, const char *name, guint token)
{
  g_autoptr (GString) parameters = g_string_new ("AwChain *");
  const char *result = function_name_type (self, clang_getResultType (function), token);

  for (guint i = 0; i < type_count_parameters (function); i++)
    g_string_append_printf (parameters, ", %s",
                            function_name_type (self, clang_getArgType (function, i), token));
  return unit_printf (self->unit, "%s (%s)", declare (self->unit, result, name), parameters->str);
}

typedef enum
{
  LIST_DECLARATIONS,
  LIST_NAMES,
  LIST_ZEROS,
} ListKind;

/* Each comes after a comma. A pinned parameter arrives under the name of its member. */
static const char *
list_parameters (Function *self, ListKind kind, guint token)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < self->n_parameters; i++)
    {
      const Variable *parameter = self->parameters[i];
      const char *item = parameter->member != NULL ? parameter->member : parameter->text;

      if (kind == LIST_DECLARATIONS)
        item = declare (self->unit, self->parameter_types[i], item);
      else if (kind == LIST_ZEROS)
        item = function_get_zero (self, parameter->type, token);

      g_string_append_printf (text, ", %s", item);
      if (kind == LIST_DECLARATIONS && parameter->declaration != NULL &&
          clang_Cursor_hasAttrs (parameter->declaration->cursor))
        g_string_append (text, " G_GNUC_UNUSED");
    }
  return unit_take (self->unit, g_string_free (text, FALSE));
}

/* A function that calls nothing plain can neither log nor set a task-local value. */
static bool
reports_calls (const Function *self)
{
  return self->is_written_by_user && self->scopes->calls_plain_functions;
}

static bool
has_owner (const Function *self)
{
  return self->is_written_by_user && self->scopes->has_owner;
}

void
machine_begin (Function *self, guint token)
{
  Output *output = self->output;
  const char *result = function_name_type (self, self->result_type, token);

  self->is_async = true;
  output_move_to (output, token);
  self->head = output_reserve (output);
  output_add_layout (output, unit_printf (self->unit, "AW_INLINE %s", result));
  output_printf (output,
                 "%s__body (AwChain *aw_chain G_GNUC_UNUSED, guint aw_state G_GNUC_UNUSED, "
                 "void *aw_resumed G_GNUC_UNUSED%s)",
                 self->name, list_parameters (self, LIST_DECLARATIONS, token));
  output_open_function (output);
  self->prologue = output_reserve (output);

  function_track_temporary (self, "aw_pins", (CXType){ 0 });
  if (has_owner (self))
    function_track_temporary (self, "aw_owners", (CXType){ 0 });
  for (guint i = 0; i < self->n_parameters; i++)
    {
      Variable *parameter = self->parameters[i];

      if (parameter->member != NULL)
        emit (self, "AW_COPY (%s, %s);", parameter->text, parameter->member);
      function_track (self, parameter);
    }
}

void
machine_emit_epilogue (Function *self)
{
  if (has_owner (self))
    emit (self, "aw_owner_release (aw_owners);");
  if (self->pins->len > 0)
    emit (self, "aw_chain_delete (aw_chain, aw_pins);");
  if (reports_calls (self))
    emit (self, "if (AW_WATCHED (aw_chain)) aw_chain_leave (aw_chain, &aw_function);");
}

static void
write_prologue (Function *self, guint token)
{
  Unit *unit = self->unit;
  Output *output = self->prologue;

  if (reports_calls (self))
    output_printf (output, "static const AwPlace aw_function = { \"%s\", __FILE__, %u };",
                   self->title, unit->tokens[token].line);
  if (self->pins->len > 0)
    output_printf (output, "struct %s__pins *aw_pins;", self->name);
  if (has_owner (self))
    output_add (output, "AwOwner *aw_owners = NULL;");
  if (self->has_result)
    output_printf (
        output, "%s;",
        declare (unit, function_name_type (self, self->result_type, token), "aw_result"));

  if (self->sites->len > 0)
    {
      output_add (output, "switch (aw_state)");
      output_open_body (output);
      for (guint state = 1; state <= self->sites->len; state++)
        output_add_label (output, unit_printf (unit, "case %u: goto aw_resume_%u;", state, state));
      output_close_body (output);
    }

  if (reports_calls (self))
    output_add (output, "if (AW_WATCHED (aw_chain)) aw_chain_enter (aw_chain, &aw_function);");
  if (self->pins->len > 0)
    output_printf (output, "aw_pins = aw_chain_new (aw_chain, struct %s__pins);", self->name);
  output_add_layout (output, "");
}

static void
open_entry (Function *self, const char *specifiers, const char *suffix, guint token)
{
  Output *output = self->output;

  output_add_layout (output, "");
  output_add_layout (output, unit_printf (self->unit, "%s %s", specifiers,
                                          function_name_type (self, self->result_type, token)));
  output_printf (output, "%s__%s (AwChain *aw_chain%s)", self->name, suffix,
                 list_parameters (self, LIST_DECLARATIONS, token));
  output_open_function (output);
}

static const char *
print_tail_call (Function *self, const char *suffix, const char *state, guint token)
{
  return unit_printf (self->unit, "return %s__%s (aw_chain%s%s);", self->name, suffix, state,
                      list_parameters (self, LIST_NAMES, token));
}

static void
write_entry (Function *self, const char *specifiers, guint token)
{
  bool has_shortcut = self->shortcut != NULL;

  open_entry (self, has_shortcut ? "static inline" : specifiers, has_shortcut ? "whole" : "aw",
              token);
  /* Knowing this, the optimiser drops the test after each base case that it inlines. */
  if (has_shortcut)
    output_add (self->output, "if (aw_chain->suspended) __builtin_unreachable ();");
  output_add (self->output, print_tail_call (self, "body", ", 0, NULL", token));
  output_close_function (self->output);
  if (!has_shortcut)
    return;

  open_entry (self, unit_printf (self->unit, "%s __attribute__ ((always_inline))", specifiers),
              "aw", token);
  shortcut_write (self, self->shortcut, print_tail_call (self, "whole", "", token));
  output_close_function (self->output);
  output_move_to (self->output, token);
}

static void
write_resume (Function *self, guint token)
{
  Output *output = self->output;
  const char *declarator =
      unit_printf (self->unit, "%s__resume (AwChain *aw_chain, AwFrame *aw_frame)", self->name);
  const char *call = unit_printf (self->unit, "%s__body (aw_chain, aw_state, aw_frame%s)",
                                  self->name, list_parameters (self, LIST_ZEROS, token));

  output_printf (self->head, "static void %s;", declarator);
  output_add_layout (self->head, "");

  output_add_layout (output, "");
  output_add_layout (output, "static void");
  output_add (output, declarator);
  output_open_function (output);
  output_printf (output, "guint aw_state = AW_STATE (aw_frame, %u);", self->sites->len);
  write_handover (self, output, call, self->result_type, token);
  output_close_function (output);
}

void
write_handover (Function *self, Output *output, const char *call, CXType type, guint token)
{
  if (type_is_void (type))
    {
      output_printf (output, "%s;", call);
      return;
    }

  output_printf (output, "%s = %s;",
                 declare (self->unit, function_name_type (self, type, token), "aw_result"), call);
  output_add (
      output,
      "if (!aw_chain->suspended) aw_chain_return (aw_chain, &aw_result, sizeof aw_result);");
}

void
machine_end (Function *self, const char *specifiers, guint first, guint last)
{
  function_leave_scope (self, (Mark){ 0 });
  output_move_to (self->output, last);
  output_close_function (self->output);

  pins_write_struct (self, self->head);
  write_prologue (self, first);
  for (guint i = 0; i < self->sites->len; i++)
    site_write (self, self->sites->pdata[i], i + 1);

  output_move_to (self->output, first);
  write_entry (self, specifiers, first);
  if (self->sites->len > 0)
    write_resume (self, first);
}
