/* A job, a task's root and a handler each need a function of their own. The operands of the
 * expression become its parameters, so they are converted and evaluated as in a plain call. */

#include "lowering.h"

typedef struct
{
  /* Each item comes after a comma. */
  GString *declarations;
  GString *arguments;
  GPtrArray *types;
  GPtrArray *variables;
} Parameters;

static Parameters
parameters_init (void)
{
  return (Parameters){ g_string_new (NULL), g_string_new (NULL), g_ptr_array_new (),
                       g_ptr_array_new () };
}

static void
parameters_clear (Parameters *self)
{
  g_string_free (self->declarations, TRUE);
  g_string_free (self->arguments, TRUE);
  g_ptr_array_unref (self->types);
  g_ptr_array_unref (self->variables);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Parameters, parameters_clear)

static const char *
add_parameter (Function *self, Parameters *parameters, const char *type_name, const char *argument)
{
  Variable *variable = unit_alloc (self->unit, sizeof (Variable));

  variable->name = variable->text = function_new_name (self, "aw");
  g_string_append_printf (parameters->declarations, ", %s",
                          declare (self->unit, type_name, variable->text));
  g_string_append_printf (parameters->arguments, ", %s", argument);
  g_ptr_array_add (parameters->types, (gpointer) type_name);
  g_ptr_array_add (parameters->variables, variable);
  return variable->text;
}

/* A literal stays where it is: it takes no room, and a format string can still be checked. */
static bool
is_literal (const Unit *unit, const Node *node)
{
  for (guint i = node->first; i <= node->last; i++)
    if (unit->tokens[i].kind == LEXEME_NAME ? !token_is (unit, i, "void") : token_is (unit, i, "{"))
      return false;
  return true;
}

static void
pass_operand (Function *self, Parameters *parameters, const Node *operand)
{
  const char *type_name;

  if (is_literal (self->unit, operand))
    return;

  type_name = function_name_type (self, operand->type, operand->first);
  replace_node (self, operand,
                add_parameter (self, parameters, type_name, print_node (self, operand)));
  ((Variable *) parameters->variables->pdata[parameters->variables->len - 1])->type = operand->type;
}

static Function *
begin_outlined (Function *outer, const char *prefix, guint token)
{
  Unit *unit = outer->unit;
  const char *name = unit_printf (unit, "%s_%u", prefix, ++unit->n_outlined);
  Function *self = function_new (outer, outer->after, name);

  output_move_to (self->output, token);
  output_add_layout (self->output, "");
  return self;
}

/* Declares it before the function that calls it, and opens its definition. */
static void
open_definition (Function *self, const char *specifiers, const char *result, const char *declarator)
{
  output_printf (self->before, "%s %s;", specifiers, declare (self->unit, result, declarator));
  output_add_layout (self->output, unit_printf (self->unit, "%s %s", specifiers, result));
  output_add (self->output, declarator);
  output_open_function (self->output);
}

static const char *
describe_place (Function *self, const char *title, guint token)
{
  g_autofree char *quoted = quote_string (title);

  return unit_printf (self->unit, "{ %s, __FILE__, %u }", quoted, self->unit->tokens[token].line);
}

static void
emit_cancellation_check (Function *self, const Node *run)
{
  emit (self, "if (g_cancellable_set_error_if_cancelled (%s, %s))",
        print_node (self, run->children[0]), print_node (self, run->children[1]));
}

static const char *
print_zero (Function *self, const Node *node)
{
  return type_is_void (node->type) ? "(void) 0" : function_get_zero (self, node->type, node->first);
}

/* What the pool runs. An async function takes over the chain, as in a tail call. */
static void
write_job (Function *self, Node *run, const Parameters *parameters)
{
  Node *call = node_strip (node_last_child (run));
  bool is_async = node_is_async_call (call);

  open_definition (
      self, "static", "void",
      unit_printf (self->unit, "%s__job (AwChain *aw_chain, AwFrame *aw_frame)", self->name));
  emit (self, "struct %s *aw_job = (struct %s *) aw_frame;", self->name, self->name);
  for (guint i = 0; i < parameters->variables->len; i++)
    {
      const char *name = ((Variable *) parameters->variables->pdata[i])->text;

      emit (self, "%s = aw_job->%s;", declare (self->unit, parameters->types->pdata[i], name),
            name);
    }
  emit (self, "aw_chain_delete (aw_chain, aw_job);");

  if (run->form == FORM_RUN_CANCELLABLE)
    {
      emit_cancellation_check (self, run);
      output_open_body (self->output);
      write_handover (self, self->output, print_zero (self, run), run->type, run->first);
      emit (self, "return;");
      output_close_body (self->output);
    }

  if (!is_async)
    {
      emit (self, "static const AwPlace aw_function = %s;",
            describe_place (self, self->title, run->first));
      emit (self, "if (AW_WATCHED (aw_chain)) aw_chain_enter (aw_chain, &aw_function);");
    }
  write_handover (self, self->output,
                  is_async ? print_entry_call (self, call) : print_node (self, call), run->type,
                  run->first);
  if (!is_async)
    emit (self, "if (AW_WATCHED (aw_chain)) aw_chain_leave (aw_chain, &aw_function);");
  output_close_function (self->output);
}

/* aw_run (f (x))   →   an entry that suspends at once, with a frame that holds x. */
static void
write_run (Function *self, Node *run, const Parameters *parameters)
{
  Unit *unit = self->unit;
  const char *give_up = type_is_void (run->type)
                            ? "return;"
                            : unit_printf (unit, "return %s;", print_zero (self, run));
  g_autoptr (GString) members = g_string_new (NULL);

  for (guint i = 0; i < parameters->variables->len; i++)
    g_string_append_printf (members, " %s;",
                            declare (unit, parameters->types->pdata[i],
                                     ((Variable *) parameters->variables->pdata[i])->text));
  emit (self, "struct %s { AwFrame aw_head;%s };", self->name, members->str);
  output_add_layout (self->output, "");
  write_job (self, run, parameters);
  output_add_layout (self->output, "");

  open_definition (self, "static inline", function_name_type (self, run->type, run->first),
                   unit_printf (unit, "%s__aw (AwChain *aw_chain%s)", self->name,
                                parameters->declarations->str));
  emit (self, "struct %s *aw_frame;", self->name);
  emit (self,
        "static const AwSite aw_site = { %s__job, sizeof *aw_frame, AW_SITE_POOL, 0, %s, NULL, "
        "NULL };",
        self->name, describe_place (self, self->title, run->first));
  if (run->form == FORM_RUN_CANCELLABLE)
    {
      emit_cancellation_check (self, run);
      emit (self, "  %s", give_up);
    }
  emit (self, "aw_frame = aw_chain_new (aw_chain, struct %s);", self->name);
  for (guint i = 0; i < parameters->variables->len; i++)
    emit (self, "AW_SAVE (%s);", ((Variable *) parameters->variables->pdata[i])->text);
  emit (self, "aw_chain_push_job (aw_chain, &aw_frame->aw_head, &aw_site);");
  emit (self, "%s", give_up);
  output_close_function (self->output);
}

/* aw_gio (…)   →   async T f (operands) { return await (aw_gio (…)); } */
static void
write_wrapper (Function *self, Node *awaitable, const Parameters *parameters)
{
  guint token = awaitable->first;
  bool is_join = awaitable->form == FORM_JOIN || awaitable->form == FORM_TAKE;
  Site site = { .token = token, .flags = is_join ? "AW_SITE_LIBRARY" : "0" };
  const char *entry = unit_printf (self->unit, "%s__aw (AwChain *aw_chain%s)", self->name,
                                   parameters->declarations->str);
  const char *result;

  self->result_type = awaitable->type;
  self->n_parameters = parameters->variables->len;
  self->parameters = (Variable **) parameters->variables->pdata;
  self->parameter_types = (const char **) parameters->types->pdata;
  output_printf (self->before, "static inline %s;",
                 declare (self->unit, function_name_type (self, awaitable->type, token), entry));

  machine_begin (self, token);
  result = emit_await (self, awaitable, site, true);
  if (result != NULL)
    emit (self, "return %s;", result);
  machine_end (self, "static inline", token, token);
}

const char *
outline_entry (Function *outer, Node *awaitable, const char **arguments)
{
  g_autoptr (Function) self =
      begin_outlined (outer, form_get_word (awaitable->form), awaitable->first);
  g_autoptr (GPtrArray) operands = awaitable_get_operands (self->unit, awaitable, true);
  g_auto (Parameters) parameters = parameters_init ();

  self->title = awaitable_get_title (self->unit, awaitable);
  for (guint i = 0; i < operands->len; i++)
    pass_operand (self, &parameters, operands->pdata[i]);

  if (awaitable_has_entry (awaitable))
    write_run (self, awaitable, &parameters);
  else
    write_wrapper (self, awaitable, &parameters);

  *arguments = unit_printf (self->unit, "%s", parameters.arguments->str);
  return unit_printf (self->unit, "%s__aw", self->name);
}

static void
emit_origin (Function *self, const char *title, CXType type, guint token)
{
  emit (self, "static const AwOrigin aw_origin = { NULL, %s, %s };",
        describe_place (self, title, token),
        describe_type (self, type, function_name_type (self, type, token)));
  emit (self, "AwChain aw_chain[1];");
  output_add_layout (self->output, "");
}

static const char *
pass_free_function (Function *self, Parameters *parameters, const Node *node)
{
  return add_parameter (self, parameters, "GDestroyNotify",
                        unit_printf (self->unit, "(GDestroyNotify) (%s)", print_node (self, node)));
}

/* Returns the calls that give the task what it owns. */
static GPtrArray *
pass_root_operands (Function *self, Parameters *parameters, Node *awaitable)
{
  g_autoptr (GPtrArray) operands = awaitable_get_operands (self->unit, awaitable, true);
  GPtrArray *transfers = g_ptr_array_new ();

  for (guint i = 0; i < operands->len; i++)
    {
      Node *operand = operands->pdata[i];
      const Node *wrapper = node_strip_casts (operand);

      if (wrapper->form == FORM_ERROR)
        replace_node (self, operand, "aw_chain_get_error (aw_chain)");
      else
        pass_operand (self, parameters, operand);

      if (wrapper->form == FORM_OWN)
        g_ptr_array_add (
            transfers,
            (gpointer) unit_printf (self->unit, "aw_chain_own (aw_chain, (gpointer) %s, %s);",
                                    print_node (self, operand),
                                    pass_free_function (self, parameters, wrapper->children[0])));
    }
  return transfers;
}

static const char *
without_comma (const GString *list, const char *if_empty)
{
  return list->len > 0 ? list->str + 2 : if_empty;
}

const char *
outline_root (Function *outer, Node *node, bool detaches)
{
  g_autoptr (Function) self = begin_outlined (outer, form_get_word (node->form), node->first);
  g_auto (Parameters) parameters = parameters_init ();
  Node *awaitable = node_strip (node->children[0]);
  g_autoptr (GPtrArray) transfers = pass_root_operands (self, &parameters, awaitable);
  const char *free_function =
      node->n_children == 3 ? pass_free_function (self, &parameters, node->children[1]) : "NULL";

  open_definition (self, "static inline", function_name_type (self, node->type, node->first),
                   unit_printf (self->unit, "%s (%s)", self->name,
                                without_comma (parameters.declarations, "void")));
  emit_origin (self, awaitable_get_title (self->unit, awaitable), awaitable->type, node->first);
  if (node->form == FORM_START)
    emit (self, "aw_chain_begin (aw_chain, &aw_origin, %s);", free_function);
  else
    emit (self, "aw_chain_begin_blocking (aw_chain, &aw_origin);");
  for (guint i = 0; i < transfers->len; i++)
    output_add (self->output, transfers->pdata[i]);
  write_handover (self, self->output, print_entry_call (self, awaitable), awaitable->type,
                  node->first);

  if (detaches)
    {
      emit (self, "aw_task_unref (aw_chain_end (aw_chain));");
      emit (self, "return NULL;");
    }
  else if (node->form == FORM_START)
    emit (self, "return aw_chain_end (aw_chain);");
  else if (type_is_void (node->type))
    emit (self, "aw_chain_end_blocking (aw_chain, NULL);");
  else
    {
      emit (self, "aw_chain_end_blocking (aw_chain, (void *) &aw_result);");
      emit (self, "return aw_result;");
    }
  output_close_function (self->output);
  return unit_printf (self->unit, "%s (%s)", self->name, without_comma (parameters.arguments, ""));
}

/* Each file has a copy, which the linker merges: disconnecting a handler compares its address. */
const char *
outline_handler (Function *outer, const Node *reference)
{
  Unit *unit = outer->unit;
  CXCursor function = clang_getCursorReferenced (reference->cursor);
  const char *title = unit->tokens[reference->first].text;
  const char *name = unit_printf (unit, "%s__handler", title);
  const char *entry = declare_entry (outer, function, reference->first);
  g_auto (Parameters) parameters = parameters_init ();
  g_autoptr (Function) self = NULL;

  if (!g_hash_table_add (unit->declared, (gpointer) name))
    return name;

  self = begin_outlined (outer, name, reference->first);
  for (guint i = 0; i < type_count_parameters (reference->type); i++)
    add_parameter (
        self, &parameters,
        function_name_type (self, clang_getArgType (reference->type, i), reference->first),
        unit_printf (unit, "aw_%u", i + 1));

  open_definition (
      self,
      clang_getCursorLinkage (function) == CXLinkage_Internal
          ? "G_GNUC_UNUSED static"
          : "__attribute__ ((weak, visibility (\"hidden\")))",
      "void", unit_printf (unit, "%s (%s)", name, without_comma (parameters.declarations, "void")));
  emit_origin (self, title, clang_getResultType (reference->type), reference->first);
  emit (self, "aw_chain_begin (aw_chain, &aw_origin, NULL);");
  emit (self, "%s (aw_chain%s);", entry, parameters.arguments->str);
  emit (self, "aw_task_unref (aw_chain_end (aw_chain));");
  output_close_function (self->output);
  return name;
}
