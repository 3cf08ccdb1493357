library_name: typekit
language: typescript
spine: zod
existing_libraries:
  zod: existing_library/zod
problems:
  - page-blocks
  - playlist-upgrade
  - service-environment
  - tool-catalog
  - webhook-events
