/* What the files of the lowering ask of each other. Expressions are rewritten through edits to
 * their tokens, from the inside out; statements are written anew. */
#pragma once

#include "function.h"

/* lower-in-place.c: expressions that stay expressions. */

/* Edits the node and all that is in it. */
void rewrite (Function *self, Node *node);
/* Edits only the node, whose children are done. */
void rewrite_alone (Function *self, Node *node);
const char *print_node (Function *self, const Node *node);
void replace_node (Function *self, const Node *node, const char *text);
/* Declares the entry of the function that the cursor declares, and returns its name. */
const char *declare_entry (Function *self, CXCursor function, guint token);

/* lower-expression.c: expressions that need statements before them. */

/* Emits those statements, and returns what is left, which must be evaluated before any other. */
const char *lower_value (Function *self, Node *node);
/* The same, fit to stand after an = sign. */
const char *lower_operand (Function *self, Node *node);
void lower_effect (Function *self, Node *node);
/* Evaluates Nodes from left to right and edits them. With keep, all go into temporaries. */
void lower_operands (Function *self, GPtrArray *operands, bool keep);
/* Declares a temporary with the value, and returns its name. */
const char *emit_temporary (Function *self, CXType type, const char *value);
void emit_assignment (Function *self, const char *place, CXType type, const char *value);

/* lower-await.c */

/* The Nodes to evaluate before it starts. Those of aw_gio's second half come last, if wanted. */
GPtrArray *awaitable_get_operands (const Unit *unit, Node *awaitable, bool with_finish);
GPtrArray *root_get_operands (const Unit *unit, Node *root);
const char *awaitable_get_title (const Unit *unit, Node *awaitable);
/* An AwType's initializer. */
const char *describe_type (Function *self, CXType type, const char *name);
/* Whether it is awaited by calling an entry. Any other has two halves with the await between. */
bool awaitable_has_entry (const Node *awaitable);
/* These two take an awaitable whose operands are done. */
const char *print_entry_call (Function *self, Node *awaitable);
const char *emit_await (Function *self, Node *awaitable, Site site, bool wants_value);
const char *lower_await (Function *self, Node *node, bool wants_value);
void emit_owner_check (Function *self);

/* outline.c: functions that are written to serve one expression. Its operands are done. */

/* Returns the name of an entry, and the arguments that follow the chain. */
const char *outline_entry (Function *outer, Node *awaitable, const char **arguments);
/* Returns what stands for an aw_start or an aw_block_on. One that detaches its task gives NULL. */
const char *outline_root (Function *outer, Node *node, bool detaches);
/* Returns the name of a plain function that starts an async one. */
const char *outline_handler (Function *outer, const Node *reference);

/* lower-declaration.c */

bool declaration_must_split (const Function *self, const Node *statement);
/* For a statement that need not be split: edits it, and puts its variables in scope. */
const char *rewrite_declaration (Function *self, Node *statement);
void lower_declaration (Function *self, Node *statement);

/* lower-statement.c */

void lower_statement (Function *self, Node *node);
void lower_function_body (Function *self, Node *body);

/* shortcut.c */

bool shortcut_pays (const Function *self, const Node *body);
/* For a body that has been lowered. */
void shortcut_write (Function *self, Node *body, const char *start_over);

/* cleanups.c */

/* Runs those that a jump from here to the scope passes. */
void emit_cleanups (Function *self, const Variable *scope);
/* The label that leaves the function from here, by way of every cleanup. */
const char *get_exit_label (Function *self);
void emit_scope_end (Function *self, Mark mark, bool is_reached);
void emit_function_end (Function *self, guint token, bool may_fall_off);
