library_name: simkit
language: python
spine: simpy
existing_libraries:
  simpy: existing_library/simpy
problems:
  - assembly-line
  - build-farm
  - fuel-depot
  - repair-shop
  - walk-in-clinic
