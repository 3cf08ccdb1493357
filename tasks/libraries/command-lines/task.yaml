library_name: clikit
language: python
spine: click
existing_libraries:
  click: existing_library/click
problems:
  - launch-settings
  - line-pipeline
  - project-wizard
  - sensor-report
  - stockroom
