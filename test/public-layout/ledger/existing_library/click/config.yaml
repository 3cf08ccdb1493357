source: click==8.5.1
clone: https://example.com/click
ref: 8.5.1
isolation_identifiers: [click]
