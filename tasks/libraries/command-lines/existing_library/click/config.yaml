source: click==8.5.1
isolation_identifiers:
  - click
