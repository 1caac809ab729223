/* Phase 4: what each name refers to, what is evaluated, and what lives across an await. */
#pragma once

#include "tree.h"

/* How many awaits and labels come before the end of a loop. */
typedef struct
{
  guint n_sites;
  guint n_labels;
} LoopEnd;

/* An automatic variable or a parameter, or a temporary object. */
struct Variable
{
  /* NULL for a temporary. */
  Node *declaration;
  CXType type;
  const char *name;
  /* The variable declared before it, of those in scope. */
  Variable *outer;
  /* It, or the nearest of those, that has a cleanup. */
  Variable *last_cleaned;
  guint depth;
  /* The function in its cleanup attribute, or NULL. */
  const char *cleanup;
  /* How many awaits it lives across. */
  guint n_awaits;
  bool is_addressed;
  bool is_in_own_initializer;
  /* A jump back may lead past an await and then past its declaration. */
  bool outlives_its_scope;
  bool shadows;
  bool is_shadowed;
  /* Declared in a statement expression that stays as it is. */
  bool is_untouched;
  /* For a pointer: the first local that it is given, and whether it is given anything else. */
  Node *loan;
  bool may_point_elsewhere;

  /* The rest is the lowering's. */
  /* Its place in the block of pinned objects, or NULL. */
  const char *member;
  /* The expression that stands for it. */
  const char *text;
  Variable *outer_pinned;
  const char *exit_label;
  /* As the block declares it. */
  const char *member_declaration;
  guint first_site;
  guint end_site;
  guint loop_depth;
  guint first_label;
  bool lives_to_scope_end;
  const LoopEnd *loop_end;
};

typedef struct
{
  /* The Variables that are declared, in order, parameters first. */
  GPtrArray *variables;
  /* The Nodes of compound literals and struct values whose addresses may cross an await. */
  GPtrArray *temporaries;
  /* The token of a label's name, to its Node. */
  GHashTable *labels;
  /* Every name that is declared inside, with tags as "struct name". */
  GHashTable *local_names;
  bool has_owner;
  bool has_wide_bit_fields;
  bool calls_plain_functions;
} Scopes;

/* Fills in the fields of Node from is_unevaluated on, in a declaration at file scope. */
Scopes *scopes_new (Unit *unit, Node *declaration);
void scopes_free (Scopes *self);
