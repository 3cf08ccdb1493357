source: simpy==4.1.2
isolation_identifiers:
  - simpy
