# The service's clock. Each firing comes to one instance: the endpoint's own every few seconds, and those of the jobs' schedules.
- route:
    id: schedule
    from:
      uri: quartz://service/watch?stateful=true&trigger.repeatInterval=3000&trigger.repeatCount=-1
      steps:
        - choice:
            when:
              - simple: "${header.jobDetail.key.group} == 'jobs'"
                steps:
                  - bean: {ref: schedules, method: fire}
            otherwise:
              steps:
                - bean: {ref: schedules, method: watch}
