# Prometheus alert rules for rigs that are scraped as the job "ccminer". docs/monitoring.md has the set-up.
groups:
  - name: ccminer
    rules:
      - alert: RigInTrouble
        expr: up{job="ccminer"} == 0 or ccminer_healthy == 0
        for: 5m
        annotations:
          summary: "{{ $labels.instance }} does not answer, or earns nothing; its /health says why"

      - alert: HardwareErrors
        expr: increase(ccminer_device_hardware_errors_total[1h]) > 0
        annotations:
          summary: "{{ $labels.device }} of {{ $labels.instance }} gives wrong results"

      # One reject among a handful of shares is no ratio, so it takes at least three.
      - alert: ManyRejects
        expr: |
          (sum by (instance) (increase(ccminer_pool_shares_total{outcome=~"rejected|stale"}[30m])) >= 3)
            / sum by (instance) (increase(ccminer_pool_shares_total{outcome!="dropped"}[30m])) > 0.05
        for: 5m
        annotations:
          summary: "{{ $labels.instance }} has {{ $value | humanizePercentage }} of its shares rejected"

      # The first part is the number of shares that the rig should have found. Chance leaves ten of them
      # without a single one once in 22,000 times. A rig that rests, or waits days for a block, stays quiet.
      - alert: NoAcceptedShare
        expr: |
          sum by (instance) (increase(ccminer_expected_shares_total[30m])) >= 10
            unless sum by (instance) (increase(ccminer_pool_shares_total{outcome="accepted"}[30m])) > 0
        for: 5m
        annotations:
          summary: "{{ $labels.instance }} has had no share accepted for half an hour"

      - alert: PoolDown
        expr: ccminer_pool_down == 1
        for: 15m
        annotations:
          summary: "{{ $labels.instance }} cannot reach the pool {{ $labels.name }}"
