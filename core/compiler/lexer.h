/* Cuts C text into preprocessing tokens. It takes any bytes, and never fails. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum
{
  LEXEME_END,
  LEXEME_NEWLINE,
  LEXEME_NAME,
  LEXEME_NUMBER,
  LEXEME_STRING,
  LEXEME_PUNCTUATOR,
} LexemeKind;

typedef struct
{
  LexemeKind kind;
  const char *start;
  gsize length;
  /* Follows a blank or a comment. */
  bool spaced;
} Lexeme;

typedef struct
{
  const char *next;
  const char *end;
} Lexer;

/* The text must be followed by a null byte. */
Lexer lexer_init (const char *text, gsize length);
Lexeme lexer_next (Lexer *self);
/* Returns the newline that ends the line, or the end of the text. */
Lexeme lexer_skip_line (Lexer *self);

/* `<:` gives `[`, which then does not point into the text. */
Lexeme lexeme_without_digraph (Lexeme self);
bool lexeme_is (Lexeme self, const char *text);
/* Whether it is one of the words in a list such as "if ifdef ifndef". */
bool lexeme_is_any (Lexeme self, const char *words);
bool is_any_word (const char *text, const char *words);

/* A C string literal for the text. */
char *quote_string (const char *text);
/* The text of a literal with no prefix. */
char *unquote_string (Lexeme literal);
