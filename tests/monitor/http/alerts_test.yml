# For `promtool test rules`. A sample a minute; each instance is one story.
rule_files: [../../../examples/ccminer-alerts.yml]
evaluation_interval: 1m

tests:
  - name: shares
    interval: 1m
    input_series:
      # 1% of the answers are rejects. Dropped shares are not answers, and stay below their own limit.
      - {series: 'ccminer_expected_shares_total{instance="sound"}', values: 0+100x60}
      - {series: 'ccminer_pool_shares_total{instance="sound",outcome="accepted"}', values: 0+99x60}
      - {series: 'ccminer_pool_shares_total{instance="sound",outcome="rejected"}', values: 0+1x60}
      - {series: 'ccminer_pool_shares_total{instance="sound",outcome="dropped"}', values: 0+20x60}
      # 13% refused, of which only the stale ones pass the limit.
      - {series: 'ccminer_expected_shares_total{instance="late"}', values: 0+100x60}
      - {series: 'ccminer_pool_shares_total{instance="late",outcome="accepted"}', values: 0+87x60}
      - {series: 'ccminer_pool_shares_total{instance="late",outcome="rejected"}', values: 0+3x60}
      - {series: 'ccminer_pool_shares_total{instance="late",outcome="stale"}', values: 0+10x60}
      # A third of its shares never get an answer.
      - {series: 'ccminer_pool_shares_total{instance="lossy",outcome="accepted"}', values: 0+20x60}
      - {series: 'ccminer_pool_shares_total{instance="lossy",outcome="dropped"}', values: 0+10x60}
      # Its only share in the hour was refused.
      - {series: 'ccminer_expected_shares_total{instance="solo"}', values: 0+0.02x60}
      - {series: 'ccminer_pool_shares_total{instance="solo",outcome="accepted"}', values: 0x60}
      - {series: 'ccminer_pool_shares_total{instance="solo",outcome="stale"}', values: 0x40 1x19}
      # After ten minutes the pool stops answering.
      - {series: 'ccminer_expected_shares_total{instance="ignored"}', values: 0+5x60}
      - {series: 'ccminer_pool_shares_total{instance="ignored",outcome="accepted"}', values: 0+5x10 50x49}
      # After ten minutes it rests, as it was told to.
      - {series: 'ccminer_expected_shares_total{instance="resting"}', values: 0+5x10 50x49}
      - {series: 'ccminer_pool_shares_total{instance="resting",outcome="accepted"}', values: 0+5x10 50x49}
      # It has moved on to its backup.
      - {series: 'ccminer_expected_shares_total{instance="moved"}', values: 0+5x60}
      - {series: 'ccminer_pool_shares_total{instance="moved",pool="0",outcome="accepted"}', values: 0x60}
      - {series: 'ccminer_pool_shares_total{instance="moved",pool="1",outcome="accepted"}', values: 0+5x60}
    alert_rule_test:
      - alertname: ManyRejects
        eval_time: 60m
        exp_alerts:
          - exp_labels: {instance: late}
            exp_annotations: {summary: late has 13% of its shares rejected}
      - alertname: ManyDrops
        eval_time: 60m
        exp_alerts:
          - exp_labels: {instance: lossy}
            exp_annotations: {summary: "lossy drops 33.33% of its shares; its page says why"}
      - {alertname: NoAcceptedShare, eval_time: 35m, exp_alerts: []}
      - alertname: NoAcceptedShare
        eval_time: 60m
        exp_alerts:
          - exp_labels: {instance: ignored}
            exp_annotations: {summary: ignored has had no share accepted for half an hour}

  - name: rigs, cards and pools
    interval: 1m
    input_series:
      - {series: 'up{job="ccminer",instance="off"}', values: 0x20}
      - {series: 'up{job="other",instance="not a rig"}', values: 0x20}
      - {series: 'ccminer_healthy{instance="idle"}', values: 0x20}
      - {series: 'ccminer_healthy{instance="reconnecting"}', values: 1x17 0 0 0}
      - {series: 'ccminer_device_hardware_errors_total{instance="hot",device="GPU #0"}', values: 0x20}
      - {series: 'ccminer_device_hardware_errors_total{instance="hot",device="GPU #1"}', values: 0x9 1x10}
      - {series: 'ccminer_pool_down{instance="moved",name="main"}', values: 1x20}
      - {series: 'ccminer_pool_down{instance="moved",name="backup"}', values: 0x20}
      # Its backup failed for two minutes, and has not been needed since.
      - {series: 'ccminer_pool_down{instance="recovered",name="backup"}', values: 1 1 0x18}
    alert_rule_test:
      - alertname: RigInTrouble
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: ccminer, instance: "off"}
            exp_annotations: {summary: "off does not answer, or earns nothing; its /health says why"}
          - exp_labels: {instance: idle}
            exp_annotations: {summary: "idle does not answer, or earns nothing; its /health says why"}
      - alertname: HardwareErrors
        eval_time: 20m
        exp_alerts:
          - exp_labels: {instance: hot, device: "GPU #1"}
            exp_annotations: {summary: "GPU #1 of hot gives wrong results"}
      - alertname: PoolDown
        eval_time: 20m
        exp_alerts:
          - exp_labels: {instance: moved, name: main}
            exp_annotations: {summary: moved cannot reach the pool main}
