steps:
  - {id: back-up, owner: ops}
  - {id: migrate, owner: dev, done: true}
