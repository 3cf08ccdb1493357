library_name: shapekit
language: python
spine: marshmallow
existing_libraries:
  marshmallow: existing_library/marshmallow
problems:
  - account-requests
  - article-feed
  - member-import
  - network-plan
  - order-intake
