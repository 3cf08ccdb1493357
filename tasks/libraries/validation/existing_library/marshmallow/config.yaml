source: marshmallow==4.4.0
isolation_identifiers:
  - marshmallow
