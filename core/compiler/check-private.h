/* What the checks share. Each file has one kind of mistake, and is shown every node in turn. */
#pragma once

#include "check.h"
#include "diagnostics.h"

typedef struct
{
  Unit *unit;
  /* The declaration at file scope. */
  Node *root;
  const Scopes *scopes;
  bool is_async;
  /* The Nodes of the awaits that are evaluated, in the order of the source. */
  GPtrArray *awaits;
  /* The Nodes of aw_own, AW_ERROR and AW_READY that stand where they should. */
  GHashTable *placed;
} Checker;

/* What is round a node. */
typedef struct
{
  /* Names the place, if no await can stand in it. */
  const char *without_await;
  /* The aw_gio whose second half this is. */
  const Node *finishing;
  /* The outermost loop, and the innermost block. */
  const Node *loop;
  const Node *block;
  /* Whether these would leave the header of a loop or a switch. */
  bool break_leaves_header;
  bool continue_leaves_header;
  bool is_static_initializer;
  /* Inside an operand that has been refused as a whole. */
  bool is_excused;
} Place;

void check_declaration (Checker *self, Node *node);
void check_form (Checker *self, Node *node, const Place *place);
void check_start (Checker *self, Node *start);
void check_conversion (Checker *self, Node *node);
void check_suspension (Checker *self, Node *node, const Place *place);

/* Whether it has too many operands, or lacks the awaitable that it needs. */
bool form_is_malformed (const Node *node);
/* The token to point at for a call or a form. */
guint get_caret (Node *node);
