# The launcher runs this job to learn which classes a run loads. The driver refuses the URL, so nothing is contacted.
warehouse:
  url: jdbc:sqlserver://localhost;encrypt=invalid
analysis-services:
  url: http://localhost/
jobs:
  rehearsal:
    type: cube
    database: None
    cube: None
    measure-groups: [{name: None, template: None, date-column: None}]
