/* At an await the function returns, and is later entered again, perhaps on another thread. These
 * are the parts of C that cannot survive that. */

#include "check-private.h"

#include <string.h>

#define SMALLER_BLOCK "put it in a block that ends before the await"
#define VARIABLE_LENGTH "a variable-length array type"
#define FIXED_LENGTH "use a plain pointer, with g_autofree and g_new (), or " SMALLER_BLOCK

/* The first await that starts after one token, and before another. */
static const Node *
find_await (const Checker *self, guint after, guint before)
{
  Node **awaits = (Node **) self->awaits->pdata;
  guint low = 0;
  guint high = self->awaits->len;

  while (low < high)
    {
      guint middle = (low + high) / 2;

      if (awaits[middle]->first <= after)
        low = middle + 1;
      else
        high = middle;
    }
  return low < self->awaits->len && awaits[low]->first < before ? awaits[low] : NULL;
}

static void
refuse_if_awaited (
    Checker *self, guint token, const Node *await, const char *what, const char *way_out)
{
  if (await != NULL)
    report (self->unit, token,
            unit_printf (self->unit, "the await is on line %u; %s",
                         self->unit->tokens[await->first].line, way_out),
            "%s is alive at an await", what);
}

static bool
names_register (const Unit *unit, const Node *variable)
{
  for (guint i = variable->name; i <= variable->declarator_last; i = token_skip (unit, i))
    if (token_is_asm (unit, i))
      return true;
  return false;
}

/* The parameter `int items[n]` is a plain pointer. */
static CXType
get_lasting_type (const Node *declaration)
{
  CXType element = clang_getArrayElementType (clang_getCanonicalType (declaration->type));

  return declaration->kind == CXCursor_ParmDecl && element.kind != CXType_Invalid
             ? element
             : declaration->type;
}

static void
check_variable (Checker *self, const Node *node, const Place *place)
{
  Unit *unit = self->unit;
  const char *cleanup = node->variable != NULL ? node->variable->cleanup : NULL;
  const Node *await = find_await (self, node->name, place->block->last);

  if (node->kind == CXCursor_ParmDecl && node->has_effects)
    report (unit, node->name, "declare it as a plain pointer",
            "the size of this parameter has side effects");
  else if (type_is_variably_modified (get_lasting_type (node)))
    refuse_if_awaited (self, node->name, await, VARIABLE_LENGTH, FIXED_LENGTH);
  else if (node->variable != NULL && names_register (unit, node))
    refuse_if_awaited (self, node->name, await, "a variable in a named register", SMALLER_BLOCK);
  else if (cleanup != NULL && g_str_has_prefix (cleanup, "glib_autoptr_cleanup_") &&
           is_any_word (cleanup + strlen ("glib_autoptr_cleanup_"),
                        "GMutexLocker GRecMutexLocker GRWLockReaderLocker GRWLockWriterLocker "
                        "GMainContextPusher"))
    refuse_if_awaited (self, node->name, find_await (self, node->last, place->block->last),
                       unit_printf (unit, "a %s", strrchr (cleanup, '_') + 1),
                       "it belongs to a thread, which runs other code meanwhile: " SMALLER_BLOCK
                       ", or use an AwSemaphore");
}

/* Its value may have to be kept for a later await of the same expression. */
static void
check_variable_cast (Checker *self, const Node *cast)
{
  const Node *whole = node_get_full_expression (cast);

  refuse_if_awaited (self, cast->first, find_await (self, cast->last, whole->last), VARIABLE_LENGTH,
                     FIXED_LENGTH);
}

/* Its memory lasts as long as the function, so a jump back may lead to an earlier await. */
static void
check_alloca (Checker *self, const Node *call, const Place *place)
{
  guint from = place->loop != NULL ? place->loop->first : call->last;

  if (g_hash_table_size (self->scopes->labels) > 0)
    from = 0;
  refuse_if_awaited (self, call->first, find_await (self, from, self->root->last),
                     "memory from alloca", "use g_autofree and g_malloc ()");
}

/* g_mutex_lock (m); await (…); g_mutex_unlock (m); */
static void
check_lock (Checker *self, const Node *call, const Place *place, const char *name)
{
  g_autofree char *unlock =
      g_strdup_printf ("%.*sunlock", (int) (strlen (name) - strlen ("lock")), name);
  guint i = call->last;

  while (i < place->block->last && !token_is (self->unit, i, unlock) &&
         !token_is (self->unit, i, name))
    i++;
  if (token_is (self->unit, i, unlock))
    refuse_if_awaited (self, call->first, find_await (self, call->last, i), "a lock",
                       "it belongs to a thread, which runs other code meanwhile: unlock before the "
                       "await, or use an AwSemaphore");
}

static void
check_call (Checker *self, const Node *call, const Place *place)
{
  const char *name = call_get_name (self->unit, call);

  if (strcmp (name, "alloca") == 0 || g_str_has_prefix (name, "__builtin_alloca"))
    check_alloca (self, call, place);
  else if (is_any_word (name, "g_mutex_lock g_rec_mutex_lock g_rw_lock_reader_lock "
                              "g_rw_lock_writer_lock pthread_mutex_lock"))
    check_lock (self, call, place, name);
  else if (is_any_word (name, "setjmp _setjmp sigsetjmp __sigsetjmp __sigsetjmp_cancel "
                              "__builtin_setjmp getcontext swapcontext vfork"))
    report (self->unit, call->first,
            "an await leaves the stack frame that it saves: move it into a plain function",
            "'%s' in an async function", strstr (name, "setjmp") != NULL ? "setjmp" : name);
}

static void
check_jump (Checker *self, const Node *node, const Place *place)
{
  Unit *unit = self->unit;

  if (node->kind == CXCursor_IndirectGotoStmt)
    report (unit, node->first, "use a switch", "computed goto in an async function");
  else if (node->kind == CXCursor_AddrLabelExpr && node->parent->kind != CXCursor_GCCAsmStmt)
    report (unit, node->first, "use a switch", "the address of a label in an async function");
  else if (node->kind == CXCursor_LabelStmt && self->scopes->has_owner)
    report (unit, node->first,
            "any await may return, and would skip the code here: clean up with g_autoptr",
            "a label in a function that calls 'aw_owner'");
  else if ((node->kind == CXCursor_BreakStmt && place->break_leaves_header) ||
           (node->kind == CXCursor_ContinueStmt && place->continue_leaves_header))
    report (unit, node->first, "compilers differ on where it leads: move it into the body",
            "'%s' in the header of a loop or a switch", unit->tokens[node->first].text);
  else if (node->kind == CXCursor_StmtExpr && node->is_hoisted && node->n_awaits == 0 &&
           place->without_await != NULL)
    report (unit, node->first, "move it into a statement of its own", "a jump out of %s",
            place->without_await);
  else if (node->kind == CXCursor_GCCAsmStmt)
    for (guint i = node->first; unit->tokens[i].kind == LEXEME_NAME; i++)
      if (token_is (unit, i, "goto"))
        report (unit, i, "move it into a plain function", "asm goto in an async function");
}

/* Their clauses name locals in text that we do not rewrite. */
static void
check_pragmas (Unit *unit, const Node *function)
{
  for (guint i = node_last_child (function)->first + 1; i <= function->last; i++)
    if (unit->tokens[i].pragmas != NULL &&
        g_regex_match_simple ("_Pragma \\(\"\\s*(omp|acc)\\b", unit->tokens[i].pragmas, 0, 0))
      report (unit, i, "move it into a plain function, and call that with aw_run",
              "an OpenMP or OpenACC pragma in an async function");
}

void
check_suspension (Checker *self, Node *node, const Place *place)
{
  if (node == self->root)
    check_pragmas (self->unit, node);

  if (node->kind == CXCursor_VarDecl || node->kind == CXCursor_TypedefDecl ||
      (node->kind == CXCursor_ParmDecl && node->variable != NULL))
    check_variable (self, node, place);
  else if (node->kind == CXCursor_CallExpr)
    check_call (self, node, place);
  else if (node->kind == CXCursor_CStyleCastExpr && type_is_variably_modified (node->type))
    check_variable_cast (self, node);
  else
    check_jump (self, node, place);
}
