# The aggregates job: a group's queries in the order of their ids, each as one step.
- route:
    id: aggregates
    from:
      uri: direct:aggregates
      steps:
        - to: direct:aggregates-read
        - step:
            id: lock-aggregates
            steps:
              - bean: {ref: aggregates, method: lockTables}
        - to: direct:aggregates-plan
        - bean: {ref: aggregates, method: whatIsLeft}
        - doTry:
            steps:
              - split:
                  simple: "${body}"
                  stopOnException: true
                  steps:
                    - step:
                        id: run-query
                        steps:
                          - bean: {ref: aggregates, method: runQuery}
            doFinally:
              steps:
                - bean: {ref: aggregates, method: release}

- route:
    id: aggregates-preview
    from:
      uri: direct:aggregates-preview
      steps:
        - to: direct:aggregates-read
        - to: direct:aggregates-plan
        - bean: {ref: aggregatePlanning, method: preview}

- route:
    id: aggregates-read
    from:
      uri: direct:aggregates-read
      steps:
        - step:
            id: read-group
            steps:
              - setProperty: {name: group, method: {ref: aggregatePlanning, method: readGroup}}

# Out: the tasks that are to run.
- route:
    id: aggregates-plan
    from:
      uri: direct:aggregates-plan
      steps:
        - step:
            id: plan-queries
            steps:
              - bean: {ref: aggregatePlanning, method: plan}
