# Observes and plans, and changes nothing. Sets the property "plan".
- route:
    id: cube-plan
    from:
      uri: direct:cube-plan
      steps:
        - step:
            id: read-cube
            steps:
              - bean: {ref: observer, method: readCube}
              - setProperty: {name: database, simple: "${body}"}
        - step:
            id: check-partitions
            steps:
              - bean: {ref: observer, method: checkPartitions}
        - step:
            id: fingerprint-facts
            steps:
              - bean: {ref: observer, method: fingerprint}
        - step:
            id: plan
            steps:
              - setProperty: {name: plan, method: {ref: planning, method: plan}}
