# Prometheus alert rules for rigs that are scraped as the job "ccminer". docs/monitoring.md has the set-up.
# The metrics of pools and shares also describe solo mining, where the pool is a node and each share a block.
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

      # One reject among a handful of shares says nothing about their ratio, so at least three are needed.
      - alert: ManyRejects
        expr: |
          (sum by (instance) (increase(ccminer_pool_shares_total{outcome=~"rejected|stale"}[30m])) >= 3)
            / sum by (instance) (increase(ccminer_pool_shares_total{outcome!="dropped"}[30m])) > 0.05
        for: 5m
        annotations:
          summary: "{{ $labels.instance }} has {{ $value | humanizePercentage }} of its shares rejected"

      # A dropped share was never sent, or got no answer. New blocks cause a few, so the limit is higher.
      - alert: ManyDrops
        expr: |
          (sum by (instance) (increase(ccminer_pool_shares_total{outcome="dropped"}[30m])) >= 3)
            / sum by (instance) (increase(ccminer_pool_shares_total[30m])) > 0.2
        for: 5m
        annotations:
          summary: "{{ $labels.instance }} drops {{ $value | humanizePercentage }} of its shares; its page says why"

      # The first line is the number of shares that the rig should have found. If ten are expected, the chance of
      # finding none is one in 22,000. A rig that is paused, or that waits days for a block, raises no alert.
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
