#pragma once

#include "diagnostics.h"
#include "parse.h"

typedef struct
{
  Unit *unit;
  Syntax *syntax;
  /* The first tokens of the declarations that have one of our words, or an async name. */
  GHashTable *marked;
  /* Those of the declarations that libclang could not make a whole tree of. */
  GHashTable *broken;
  /* Of functions, types, variables and fields. */
  GHashTable *async_names;
  guint first_async;
  /* What libclang is shown in place of some tokens. */
  GHashTable *respelled;
} Parser;

/* These three are about the declaration at file scope that holds the token. */
bool is_marked (const Parser *self, guint token);
bool is_broken (const Parser *self, guint token);
void mark_broken (Parser *self, guint token);

bool run_libclang (Parser *self, const char *const *flags);

/* Before the trees are built. */
void report_syntax_errors (Parser *self);
/* After: reports the tokens that must have a node, and have none. */
void report_holes (Parser *self, CXCursor root);
