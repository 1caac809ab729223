# Turns each comment `At TEXT: MESSAGE` into the error that awaitc must give, which points at the
# first TEXT on the next line of code.

match($0, /\/\* At .*: .* \*\/$/) {
  comment = substr($0, RSTART + 6, RLENGTH - 9)
  colon = index(comment, ": ")
  texts[++n] = substr(comment, 1, colon - 1)
  messages[n] = substr(comment, colon + 2)
  next
}

{
  for (i = 1; i <= n; i++)
    printf "%s:%d:%d: error: %s\n", FILENAME, FNR, index($0, texts[i]), messages[i]
  n = 0
}
