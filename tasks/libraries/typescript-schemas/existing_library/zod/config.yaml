source: zod@4.6.7
isolation_identifiers:
  - zod
