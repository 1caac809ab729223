/* One file on its way through the phases: its preprocessed tokens, and the errors found so far. */
#pragma once

#include "source.h"

/* Our words. Under awaitc, aw-language.h expands each to a marker before a parenthesis. */
typedef enum
{
  FORM_NONE,
  /* The three uses. */
  FORM_AWAIT,
  FORM_AWAIT_ANYWHERE,
  FORM_START,
  FORM_BLOCK_ON,
  /* Awaitables. */
  FORM_RUN,
  FORM_RUN_CANCELLABLE,
  FORM_GIO,
  FORM_JOIN,
  FORM_TAKE,
  FORM_AWAITER,
  /* The rest. */
  FORM_OWNER,
  FORM_OWN,
  FORM_BORROW,
  FORM_ERROR,
  FORM_READY,
  FORM_READY_DATA,
  FORM_RESULT,
  N_FORMS,
} Form;

typedef struct
{
  const char *text;
  const char *file;
  guint line;
  LexemeKind kind;
  /* The other bracket of a pair. */
  guint partner;
  /* The first token of the declaration at file scope that holds this one. */
  guint top;
  /* Where libclang sees it. */
  guint offset;
  /* Markers are not tokens: each is noted on the token that follows it. */
  Form form;
  bool follows_async;
  bool spaced;
  /* The syntax tree has a node for its form, or for the name that it is. */
  bool claimed;
  /* The pragmas before it, as _Pragma operators. */
  const char *pragmas;
  /* What is printed in place of the tokens from here to edit_last. */
  const char *edit;
  guint edit_last;
} Token;

/* A #define, #undef or #pragma. */
typedef struct
{
  const char *text;
  const char *file;
  guint line;
  guint next_token;
} Directive;

typedef enum
{
  MACRO_NONE,
  MACRO_OBJECT,
  MACRO_FUNCTION,
} MacroKind;

/* Generated text that takes the place of a declaration at file scope. */
typedef struct
{
  guint first;
  guint last;
  const char *text;
} Rewrite;

typedef struct
{
  const Source *source;
  /* File names are interned, so they compare as pointers. */
  const char *file;
  /* The set of those that the preprocessor read. */
  GHashTable *files;
  /* Token 0 and the last one are empty, so every real token has two neighbours. */
  Token *tokens;
  guint n_tokens;
  bool is_balanced;
  GArray *directives;
  /* Name to MacroKind, for each macro that the file ever defines. */
  GHashTable *macros;
  GArray *errors;
  GArray *rewrites;
  /* The generated names that are declared so far. */
  GHashTable *declared;
  guint n_outlined;
  GStringChunk *strings;
  GPtrArray *blocks;
} Unit;

Unit *unit_new (const Source *source);
void unit_free (Unit *self);

/* These last as long as the unit. */
gpointer unit_alloc (Unit *self, gsize size);
const char *unit_take (Unit *self, char *text);
const char *unit_printf (Unit *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

bool token_is (const Unit *self, guint token, const char *text);
bool token_is_any (const Unit *self, guint token, const char *words);
bool token_is_typeof (const Unit *self, guint token);
bool token_is_asm (const Unit *self, guint token);
bool token_is_attribute (const Unit *self, guint token);
/* The token after this one, or after its partner if it opens a bracket. */
guint token_skip (const Unit *self, guint token);

void unit_edit (Unit *self, guint first, guint last, const char *text);
/* The tokens with their edits, spacing and line breaks. Empty if last is before first. */
const char *unit_print (Unit *self, guint first, guint last);

const char *form_get_word (Form form);
/* aw_borrow only speaks to the checks. */
bool form_needs_lowering (Form form);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Unit, unit_free)
