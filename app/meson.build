subdir('lessons')

course_lib = static_library(
  'lab-course',
  'lab-course.c',
  lesson_sources,
  lesson_texts,
  include_directories: 'lessons',
  dependencies: [lesson_dep, adwaita_dep],
)

# Linked whole, as nothing names the resources.
course_dep = declare_dependency(
  link_whole: course_lib,
  include_directories: '.',
  dependencies: [lesson_dep, adwaita_dep],
)

await_lab = executable(
  'await-lab',
  'lab-application.c',
  'lab-data.c',
  'lab-interrupt.c',
  'lab-options.c',
  'lab-terminal.c',
  'main.c',
  dependencies: [course_dep, ui_dep],
  install: true,
)
