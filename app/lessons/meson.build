# The course, in order, a chapter to a line. The lesson ID is the file ID.c, which defines
# lab_lesson_ID.
lesson_ids = [
  'sample', 'block', 'callbacks',
  'by-hand', 'iterator', 'awaiter', 'yield', 'order',
  'event-loop', 'no-thread', 'configure-await',
  'concurrent', 'errors', 'cancel',
  'reentrancy', 'close-window', 'deadlock',
  'flood', 'fib',
]

lesson_headers = files('fetch.h')

lesson_sources = []
lesson_names = []
lesson_resources = []
foreach id : lesson_ids
  lesson_sources += custom_target(
    input: id + '.c',
    output: id + '.aw.c',
    depfile: id + '.aw.d',
    command: [awaitc, '--meson', '@INPUT@', '@OUTPUT@', '@DEPFILE@'],
  )
  lesson_names += 'X (@0@)'.format(id.underscorify())
  lesson_resources += [
    '<file alias="lessons/@0@.c">@0@.c</file>'.format(id),
    '<file alias="generated/@0@.c">@0@.aw.c</file>'.format(id),
  ]
endforeach

configure_file(
  output: 'lab-course-list.h',
  configuration: {'LAB_FOR_EACH_LESSON(X)': ' '.join(lesson_names)},
)

# The Source pane shows the very files that were compiled.
lesson_texts = gnome.compile_resources(
  'lesson-texts',
  configure_file(
    input: 'lessons.gresource.xml.in',
    output: 'lessons.gresource.xml',
    configuration: {'FILES': '\n'.join(lesson_resources)},
  ),
  c_name: 'lab_lessons',
  dependencies: lesson_sources,
)
