/* The function that is being written: its lines, its variables and what they live across. */
#pragma once

#include "output.h"
#include "scopes.h"

/* A value that lives across more awaits than this may be pinned, to keep the output linear. */
#define MAX_SAVES 8

/* One await. */
typedef struct
{
  Output *output;
  guint token;
  const char *flags;
  const char *awaited;
  /* The variable that receives the callee's value, or NULL. */
  const char *result;
  GPtrArray *saved;
  /* The innermost pinned variable in scope. */
  Variable *pinned;
} Site;

/* Where a break or a continue goes. */
typedef struct
{
  Variable *scope;
  /* NULL if C's own statement gets there. */
  const char *label;
  bool is_used;
} Target;

/* What to go back to at the end of a block. */
typedef struct
{
  guint n_open;
  Variable *scope;
  Variable *pinned;
} Mark;

typedef struct
{
  Unit *unit;
  const Scopes *scopes;
  const char *name;
  /* Its name in traces. */
  const char *title;
  bool is_async;
  bool is_written_by_user;
  CXType result_type;
  Output *output;
  /* File scope, for the declarations that it needs and the functions that it calls. */
  Output *before;
  Output *after;
  guint n_names;

  /* The Variables in scope that an await may have to save, also by name. */
  GPtrArray *open;
  GHashTable *by_name;
  GPtrArray *sites;
  GPtrArray *pins;
  /* For each open loop, a place for its LoopEnd. */
  GPtrArray *loops;
  guint n_labels;

  /* The innermost variable of the source that has been given its value, and that is pinned. */
  Variable *scope;
  Variable *pinned;
  Target *break_target;
  Target *continue_target;
  /* A return that needs no jump to reach the end. */
  const Node *final_statement;
  /* The body, if the entry repeats its base case. */
  Node *shortcut;
  guint n_cleanups;
  bool has_exit;
  bool has_result;
  bool owes_owner_check;
  /* The statement that gives a statement expression its value, and where that goes. */
  const Node *value_statement;
  const char *value_place;

  /* Gaps that are filled once the body is known. */
  Output *head;
  Output *prologue;
  guint n_parameters;
  const char **parameter_types;
  Variable **parameters;
} Function;

/* Takes the unit, the scopes and the file scope from outer, and appends itself to output. */
Function *function_new (const Function *outer, Output *output, const char *name);
void function_free (Function *self);

/* Adds a line of code. The variables that it names live until here. */
void emit (Function *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* aw_1, aw_skip_2, and so on. */
const char *function_new_name (Function *self, const char *prefix);
/* A name for values of the type here, or at file scope. If there is none, that is an error. */
const char *function_name_type (Function *self, CXType type, guint token);
const char *function_get_zero (Function *self, CXType type, guint token);

/* Call these once the declaration has been emitted. */
void function_track (Function *self, Variable *variable);
Variable *function_track_temporary (Function *self, const char *name, CXType type);
bool function_is_temporary (const Function *self, const char *text);

Mark function_mark (const Function *self);
void function_leave_scope (Function *self, Mark mark);
void function_begin_loop (Function *self);
void function_end_loop (Function *self);
/* Suspends here if the chain has. */
void function_add_site (Function *self, Site site);

/* machine.c: the state machine round a body. */

/* The entry's declarator, or the type of a pointer to it if name is "(*)". */
const char *describe_entry (Function *self, CXType function, const char *name, guint token);
/* parameter_types and parameters must be set. */
void machine_begin (Function *self, guint token);
void machine_emit_epilogue (Function *self);
/* Makes the call, and unless that suspends, leaves its value for the chain's next frame. */
void write_handover (Function *self, Output *output, const char *call, CXType type, guint token);
/* specifiers start the entry's definition. */
void machine_end (Function *self, const char *specifiers, guint first, guint last);

/* frame.c */
void site_write (Function *self, const Site *site, guint state);

/* pins.c: objects that stay in one place for the whole call. */

void pins_choose (Function *self, const Node *body);
/* type_name is NULL for an object that is kept as bytes. */
void pins_add (Function *self, Variable *variable, const char *type_name);
bool pin_is_bytes (const Variable *variable);
void pins_write_struct (Function *self, Output *output);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Function, function_free)
