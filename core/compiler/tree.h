/* The syntax tree: libclang's cursors, tied to our tokens. */
#pragma once

#include "types.h"

typedef struct Node Node;
typedef struct Variable Variable;

struct Node
{
  enum CXCursorKind kind;
  CXCursor cursor;
  CXType type;
  /* A form is a parenthesis, and its children are the operands that aw-language.h gave it. */
  Form form;
  guint first;
  guint last;
  /* The name that it declares; for a reference or a goto, the name in the declaration. */
  guint name;
  Node *parent;
  Node **children;
  guint n_children;

  /* In a declaration statement, each declarator has its own tokens, from first to last. */
  guint specifiers_last;
  guint declarator_last;
  Node *initializer;

  /* A conversion that is not spelled. */
  bool is_implicit;
  /* Under sizeof, typeof and the like. */
  bool is_unevaluated;
  /* Has the same value whenever it is evaluated. */
  bool is_constant;
  bool has_effects;
  /* Has a part that must become statements. */
  bool is_hoisted;
  guint n_awaits;

  /* What it declares or refers to, or the pinned place of a temporary object. */
  Variable *variable;
  /* The innermost variable in scope where it begins. */
  Variable *scope;
};

#define FOR_EACH_CHILD(child, node)                                                                \
  for (Node **child##_ = (node)->children, *(child); ((child) = *child##_) != NULL; child##_++)

/* Returns NULL, with an error reported, if it is nested too deeply. */
Node *tree_build (Unit *unit, CXCursor cursor);

/* The first token that starts at the location or after it. */
guint token_at (const Unit *unit, CXSourceLocation location);

Node *node_last_child (const Node *node);
bool node_is_expression (const Node *node);
bool node_is_declarator (const Node *node);
bool node_is_tag (const Node *node);
/* Whether it is a parameter of its parent, and not of a function type that its parent mentions. */
bool node_is_parameter (const Node *node);
bool node_is_async_definition (const Node *node);
bool node_is_loop (const Node *node);
bool node_is_await (const Node *node);
/* aw_start or aw_block_on, which begin a task. */
bool node_is_root (const Node *node);
/* aw_run or aw_run_cancellable. */
bool node_is_job (const Node *node);
/* Parentheses and implicit conversions, which change nothing that we ask about. */
bool node_is_transparent (const Node *node);
Node *node_strip_conversions (Node *node);
Node *node_strip (Node *node);
Node *node_strip_casts (Node *node);
/* The nearest ancestor that is not transparent, and through which child it is reached. */
Node *node_get_user (Node *node, Node **operand);
const Node *node_get_full_expression (const Node *node);
/* The statement that gives `({ … })` its value. The block must have one that is not empty. */
const Node *block_get_value (const Node *block);

/* operators is a list such as "+ -". That of `a ?: b` is "?". */
bool node_is_unary (const Unit *unit, const Node *node, const char *operators);
bool node_is_binary (const Unit *unit, const Node *node, const char *operators);
bool node_is_assignment (const Unit *unit, const Node *node);
/* _Generic or __builtin_choose_expr: the first child decides which of the others is evaluated. */
bool node_is_selection (const Unit *unit, const Node *node);
bool node_is_null (const Unit *unit, Node *node);

bool node_names_function (const Node *node);
bool node_names_async_function (const Node *node);
/* The reference to the function that a call names, or NULL if it goes through a pointer. */
Node *call_get_function (const Node *call);
const char *call_get_name (const Unit *unit, const Node *call);
bool node_is_async_call (const Node *node);
bool node_is_awaitable (const Node *node);
/* AW_READY or AW_RESULT at any depth, as in G_TASK (AW_RESULT), but not those of an inner aw_gio.
 */
bool node_has_gio_placeholder (const Node *node);
/* For a mention of an async function, other than a call: whether it is converted to something that
 * is not async, and so stands for a plain function that starts it. */
bool reference_is_handler (const Unit *unit, const Node *reference);

/* x in `&x` or in the decay of the array x, or NULL. */
Node *node_get_addressed (const Unit *unit, Node *node);
/* The whole object that an lvalue is a member of: s for `s.a.b`. */
Node *node_get_whole (const Unit *unit, Node *node);
