# Writes each C block of some Markdown files to a file in `folder`, and prints a line for it:
# the file, where the block stands, and whether it should compile, run or be refused.
# What it should print goes beside it. docs/developing.md explains the words after the fence.

function write_block(    file, name) {
  if (words ~ / body/)
    code = "async static void\nblock_" (count + 1) \
           " (GCancellable *cancellable, GError **error)\n{\n" code "}\n"
  code = (words ~ / continued/ ? previous : "") hidden code
  hidden = ""
  if (words !~ / refused/)
    previous = code

  file = folder "/block-" ++count ".c"
  print "#include <await.h>" >file
  if (code ~ /Gtk|gtk_|GTK_/)
    print "#include <gtk/gtk.h>" >file
  printf "%s", code >file
  close(file)

  name = substr(FILENAME, length(top) + 2) ":" start
  print file, name, (words ~ / refused/ ? "refused" : code ~ /\nmain \(/ ? "runs" : "compiles")
}

{ sub(/\r$/, "") }

in_block && /^ *```/ { in_block = 0; write_block(); next }
in_block { code = code $0 "\n"; next }
/^ *```c( |$)/ { in_block = 1; words = $0; start = FNR; code = ""; next }

in_output && /^ *```/ { in_output = 0; close(output); next }
in_output { print >output; next }
/^ *```text output/ { in_output = 1; output = folder "/block-" count ".output"; next }

sub(/^ *<!-- c:/, "") { in_comment = 1 }
in_comment { in_comment = !sub(/-->.*/, ""); hidden = hidden $0 "\n" }
