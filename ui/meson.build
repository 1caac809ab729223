ui_sources = files(
  'lab-brush.c',
  'lab-card.c',
  'lab-chart.c',
  'lab-code-style.c',
  'lab-code-view.c',
  'lab-colors.c',
  'lab-dialogs.c',
  'lab-editor.c',
  'lab-file-bar.c',
  'lab-format.c',
  'lab-heartbeat.c',
  'lab-inspectors.c',
  'lab-lesson-list.c',
  'lab-log-pane.c',
  'lab-log-row.c',
  'lab-output.c',
  'lab-paced-list.c',
  'lab-paint.c',
  'lab-pane.c',
  'lab-queue-view.c',
  'lab-shortcuts.c',
  'lab-source-pane.c',
  'lab-source.c',
  'lab-stack-view.c',
  'lab-style.c',
  'lab-swatch.c',
  'lab-task-rows.c',
  'lab-task-tree.c',
  'lab-tasks-pane.c',
  'lab-timeline-arrows.c',
  'lab-timeline-canvas.c',
  'lab-timeline-hit.c',
  'lab-timeline-input.c',
  'lab-timeline-lanes.c',
  'lab-timeline-layout.c',
  'lab-timeline-legend.c',
  'lab-timeline-paint.c',
  'lab-timeline.c',
  'lab-transport.c',
  'lab-trouble-pane.c',
  'lab-window-actions.c',
  'lab-window-code.c',
  'lab-window-files.c',
  'lab-window-state.c',
  'lab-window.c',
)

if get_option('b_sanitize').contains('address')
  ui_sources += files('lab-leak-check.c')
endif

ui_dependencies = [
  adwaita_dep,
  data_dep,
  lesson_dep,
  program_dep,
  dependency('gtksourceview-5', version: '>= 5.6'),
  cc.find_library('m'),
]

ui_lib = static_library(
  'lab-ui',
  ui_sources,
  gnome.compile_resources(
    'lab-resources',
    'lab.gresource.xml',
    source_dir: '../data',
    c_name: 'lab',
  ),
  dependencies: ui_dependencies,
)

# Linked whole, as nothing names the resources.
ui_dep = declare_dependency(
  link_whole: ui_lib,
  include_directories: '.',
  dependencies: ui_dependencies,
)
