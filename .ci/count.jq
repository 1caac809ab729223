# Turns Meson's testlog.json files into one closing line. A TAP case counts as a test, and so does a
# program that speaks no TAP or fails outside its cases. One that ran in several builds counts once,
# with its worst result. $broken is the number of steps that failed with no test to blame.

def outcome:
  if . == "OK" or . == "EXPECTEDFAIL" then "passed" elif . == "SKIP" then "skipped" else "failed" end;

def tap_cases:
  [.stdout // "" | split("\n")[]
   | capture("^(?<not>not )?ok (?<id>[0-9]+[^#]*?) *(# *(?<directive>SKIP|TODO)?.*)?$")
   | {id, outcome: (if .directive then "skipped" elif .not then "failed" else "passed" end)}];

def cases:
  (.result | outcome) as $whole
  | tap_cases
  | if length == 0 or ($whole == "failed" and all(.outcome != "failed"))
    then . + [{id: "", outcome: $whole}] else . end;

[inputs | .name as $name | cases[] | .id |= [$name, .]]
| group_by(.id)
| map(map(.outcome) | min) # failed < passed < skipped
| def count($outcome): map(select(. == $outcome)) | length;
  "\(count("passed")) passed, \(count("failed") + $broken) failed"
  + if count("skipped") > 0 then ", \(count("skipped")) skipped" else "" end
