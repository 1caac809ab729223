#include "command.h"

#include "lexer.h"

#include <string.h>

#define LAUNCHERS "ccache sccache distcc icecc"

#define OPTIONS_WITH_VALUE                                                                         \
  "-o -x -D -U -A -I -L -l -B -T -u -z -e -MF -MT -MQ -MJ -include -imacros -include-pch -iquote " \
  "-isystem -idirafter -iprefix -iwithprefix -iwithprefixbefore -isysroot -imultilib --sysroot "   \
  "-Xlinker -Xassembler -Xpreprocessor -Xclang -mllvm -target -arch --param -specs -wrapper "      \
  "-aux-info -dumpbase -dumpbase-ext -dumpdir --config --serialize-diagnostics"

#define OUTPUT_OPTIONS                                                                             \
  "-c -S -E -fsyntax-only -v -P -C -CC -dM -dD -dN -dI -dU -Wp,-P -Wp,-C -Wp,-CC -H "              \
  "-fdirectives-only -fdebug-cpp -fpch-preprocess -frewrite-includes -fuse-line-directives "       \
  "-fminimize-whitespace"

/* A response file may name itself. The compiler reports that. */
#define MAX_RESPONSE_FILES 2000

/* As in gcc: blanks separate, either quote groups, and a backslash escapes anywhere. */
static void
split_response (const char *text, GQueue *words)
{
  GList *rest = words->head;

  for (const char *p = text; *(p += strspn (p, " \t\r\n")) != '\0';)
    {
      GString *word = g_string_new (NULL);
      char quote = '\0';

      for (; *p != '\0' && (quote != '\0' || strchr (" \t\r\n", *p) == NULL); p++)
        if (*p == '\\' && p[1] != '\0')
          g_string_append_c (word, *++p);
        else if (*p == quote)
          quote = '\0';
        else if (quote == '\0' && (*p == '"' || *p == '\''))
          quote = *p;
        else
          g_string_append_c (word, *p);
      g_queue_insert_before (words, rest, g_string_free (word, FALSE));
    }
}

static char *
pop_word (GQueue *words, guint *n_response_files)
{
  for (;;)
    {
      g_autofree char *word = g_queue_pop_head (words);
      g_autofree char *response = NULL;

      if (word == NULL || word[0] != '@' || ++*n_response_files > MAX_RESPONSE_FILES ||
          !g_file_get_contents (word + 1, &response, NULL, NULL))
        return g_steal_pointer (&word);
      split_response (response, words);
    }
}

static const char *
get_value (const Argument *argument, const char *option)
{
  if (argument->value != NULL)
    return strcmp (argument->text, option) == 0 ? argument->value : NULL;
  return g_str_has_prefix (argument->text, option) ? argument->text + strlen (option) : NULL;
}

static Role
classify (const char *word, const char *language)
{
  if (g_str_has_prefix (word, "-M") || g_str_has_prefix (word, "-Wp,-M"))
    return ROLE_DEPENDENCIES;
  if (g_str_has_prefix (word, "-o") || g_str_has_prefix (word, "-x") ||
      g_str_has_prefix (word, "-save-temps") || is_any_word (word, OUTPUT_OPTIONS))
    return ROLE_OUTPUT;
  if (word[0] == '-')
    return word[1] == '\0' ? ROLE_INPUT : ROLE_FLAG;
  /* What names no file is taken for the value of an option that is not listed above. */
  if (!g_file_test (word, G_FILE_TEST_IS_REGULAR))
    return g_file_test (word, G_FILE_TEST_EXISTS) ? ROLE_INPUT : ROLE_FLAG;
  if (strcmp (language, "none") == 0 ? g_str_has_suffix (word, ".c") : strcmp (language, "c") == 0)
    return ROLE_SOURCE;
  return ROLE_INPUT;
}

static void
clear_argument (gpointer data)
{
  Argument *argument = data;

  g_free (argument->text);
  g_free (argument->value);
}

Command *
command_parse (const char *const *words)
{
  Command *self = g_new0 (Command, 1);
  GQueue queue = G_QUEUE_INIT;
  const char *language = "none";
  guint n_response_files = 0;
  bool expects_program = true;

  self->arguments = g_array_new (FALSE, FALSE, sizeof (Argument));
  self->sources = g_ptr_array_new ();
  g_array_set_clear_func (self->arguments, clear_argument);
  for (; *words != NULL; words++)
    g_queue_push_tail (&queue, g_strdup (*words));

  for (char *word; (word = pop_word (&queue, &n_response_files)) != NULL;)
    {
      Argument argument = { expects_program ? ROLE_PROGRAM : classify (word, language), word,
                            NULL };
      g_autofree char *name = g_path_get_basename (word);

      expects_program = expects_program && is_any_word (name, LAUNCHERS);
      if (is_any_word (word, OPTIONS_WITH_VALUE))
        argument.value = pop_word (&queue, &n_response_files);
      if (get_value (&argument, "-x") != NULL)
        language = get_value (&argument, "-x");
      if (argument.role == ROLE_SOURCE)
        g_ptr_array_add (self->sources, word);
      g_array_append_val (self->arguments, argument);
    }
  return self;
}

void
command_free (Command *self)
{
  g_ptr_array_unref (self->sources);
  g_array_unref (self->arguments);
  g_free (self);
}

bool
command_has (const Command *self, const char *options)
{
  for (guint i = 0; i < self->arguments->len; i++)
    if (is_any_word (g_array_index (self->arguments, Argument, i).text, options))
      return true;
  return false;
}

static GPtrArray *
get_values (const Command *self, const char *option)
{
  GPtrArray *values = g_ptr_array_new ();

  for (guint i = 0; i < self->arguments->len; i++)
    {
      const char *value = get_value (&g_array_index (self->arguments, Argument, i), option);

      if (value != NULL)
        g_ptr_array_add (values, (gpointer) value);
    }
  return values;
}

const char *
command_get_value (const Command *self, const char *option)
{
  g_autoptr (GPtrArray) values = get_values (self, option);

  return values->len > 0 ? values->pdata[values->len - 1] : NULL;
}

void
argument_add_to (const Argument *self, GStrvBuilder *words)
{
  g_strv_builder_add_many (words, self->text, self->value, NULL);
}

GStrvBuilder *
command_select (const Command *self, Role roles)
{
  GStrvBuilder *words = g_strv_builder_new ();

  for (guint i = 0; i < self->arguments->len; i++)
    if (g_array_index (self->arguments, Argument, i).role & roles)
      argument_add_to (&g_array_index (self->arguments, Argument, i), words);
  return words;
}

void
command_add_search_path (const Command *self, GStrvBuilder *folders)
{
  static const char *const options[] = { "-iquote", "-I" };

  for (guint i = 0; i < G_N_ELEMENTS (options); i++)
    {
      g_autoptr (GPtrArray) values = get_values (self, options[i]);

      for (guint j = 0; j < values->len; j++)
        g_strv_builder_add (folders, values->pdata[j]);
    }
}
