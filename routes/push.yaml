# The push job: all its requests lie in one transaction, which ending the session rolls back unless it has committed.
- route:
    id: push
    from:
      uri: direct:push
      steps:
        - to: direct:cube-turn
        - to: direct:push-plan
        - filter:
            method: {ref: pushGuards, method: isLeft}
            steps:
              - step:
                  id: begin-push-session
                  steps:
                    - setProperty: {name: session, method: {ref: turns, method: beginSession}}
              - doTry:
                  steps:
                    - to: direct:push-transaction
                  doFinally:
                    steps:
                      - bean: {ref: turns, method: rollBackSession}

- route:
    id: push-transaction
    from:
      uri: direct:push-transaction
      steps:
        - step:
            id: begin-transaction
            steps:
              - bean: {ref: pushes, method: beginTransaction}
        - filter:
            simple: "${exchangeProperty.plan.preparation.operations.size} > 0"
            steps:
              - step:
                  id: process-dimensions
                  steps:
                    - setProperty: {name: transaction, simple: "${exchangeProperty.plan.preparation}"}
                    - to: direct:push-batch
        - step:
            id: push-rows
            steps:
              - bean: {ref: turns, method: cancelWithRun}
              - setProperty: {name: push, method: {ref: pushes, method: stream}}
        - filter:
            method: {ref: pushGuards, method: shouldCommit}
            steps:
              - step:
                  id: annotate-and-index
                  steps:
                    - setProperty: {name: transaction, method: {ref: pushes, method: ending}}
                    - to: direct:push-batch
              - step:
                  id: commit-push
                  steps:
                    - bean: {ref: turns, method: cancelWithRun}
                    - bean: {ref: pushes, method: commit}
              - step:
                  id: confirm-push
                  steps:
                    - bean: {ref: pushes, method: confirm}

# Sends the property "transaction" as a Batch.
- route:
    id: push-batch
    from:
      uri: direct:push-batch
      steps:
        - bean: {ref: turns, method: cancelWithRun}
        - to: direct:cube-script
        - bean: {ref: pushes, method: sendBatch}

- route:
    id: push-plan
    from:
      uri: direct:push-plan
      steps:
        - step:
            id: read-partition
            steps:
              - setProperty: {name: database, method: {ref: pushPlanning, method: readCube}}
        - step:
            id: map-columns
            steps:
              - setProperty: {name: plan, method: {ref: pushPlanning, method: plan}}

- route:
    id: push-preview
    from:
      uri: direct:push-preview
      steps:
        - to: direct:push-plan
        - choice:
            when:
              - simple: "${exchangeProperty.plan} == null"
                steps:
                  - bean: {ref: pushPlanning, method: previewNothing}
            otherwise:
              steps:
                - bean: {ref: pushPlanning, method: firstCommand}
                - to: freemarker:templates/xmla/push.ftlx
                - bean: {ref: pushPlanning, method: preview}
