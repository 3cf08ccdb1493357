library_name: ledger-kit
language: python
spine: click
replay_install_cmd: test -d /library
existing_libraries:
  click: existing_library/click
problems:
  - running-total
