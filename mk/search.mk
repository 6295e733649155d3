# The searches against real counterparts, on loopback.

.PHONY: check-anvil check-slurm
check-anvil: $(BUILD)/ccminer ## Mine salts and deploy contracts with them on Foundry's anvil
	@mk/packages.sh install anvil
	@tests/servers/foundry/check.sh

check-slurm: $(BUILD)/ccminer ## Run a sharded search on a one-node Slurm in a network namespace
	@mk/packages.sh install slurm
	@tests/servers/slurm.sh
