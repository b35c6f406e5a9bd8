# The one way in, whoever asks. In: a RunRequest.
- route:
    id: run
    from:
      uri: direct:run
      steps:
        - setProperty: {name: request, simple: "${body}"}
        - setProperty: {name: run, method: {ref: runs, method: create}}
        - doTry:
            steps:
              - bean: {ref: runs, method: open}
              - to: direct:with-retries
            doFinally:
              steps:
                - bean: {ref: runs, method: close}

# The only route with an error handler. It sends the whole attempt again, never a single write.
- route:
    id: with-retries
    errorHandler: {refErrorHandler: retryHandler}
    from:
      uri: direct:with-retries
      steps:
        - to: direct:attempt

- route:
    id: attempt
    from:
      uri: direct:attempt
      steps:
        - filter:
            simple: "${exchangeProperty.run.retrying}"
            steps:
              - step:
                  id: back-off
                  steps:
                    - bean: {ref: retries, method: backOff}
        - toD: "direct:${exchangeProperty.request.settings.type}"

# What a run would do, with no lock, no journal and no change anywhere. In: a RunRequest. Out: a Preview.
- route:
    id: preview
    from:
      uri: direct:preview
      steps:
        - setProperty: {name: request, simple: "${body}"}
        - toD: "direct:${exchangeProperty.request.settings.type}-preview"
