/* Phase 3: has libclang parse the tokens. */
#pragma once

#include "tree.h"

typedef struct
{
  CXIndex index;
  CXTranslationUnit translation;
  /* The Nodes at file scope that may have to be checked or lowered. */
  GPtrArray *declarations;
} Syntax;

/* flags are those of the user's command that change what C means. Errors are reported in the unit,
 * but only those in a declaration that mentions something async: gcc's headers hold much that
 * libclang does not know. */
Syntax *parse (Unit *unit, const char *const *flags);
void syntax_free (Syntax *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Syntax, syntax_free)
