# The pipeline job: its stages in order, and the jobs of each stage side by side.
- route:
    id: pipeline
    from:
      uri: direct:pipeline
      steps:
        - setProperty: {name: pipeline, method: {ref: pipelines, method: begin}}
        - split:
            simple: "${exchangeProperty.pipeline.stages}"
            stopOnException: true
            steps:
              - step:
                  id: run-jobs
                  steps:
                    - bean: {ref: pipelines, method: nameStage}
                    - split:
                        simple: "${body}"
                        stopOnException: true
                        executorService: sideBySide
                        synchronous: true
                        steps:
                          - bean: {ref: pipelines, method: runJob}
                    - bean: {ref: pipelines, method: checkStage}

- route:
    id: pipeline-preview
    from:
      uri: direct:pipeline-preview
      steps:
        - bean: {ref: pipelines, method: preview}
