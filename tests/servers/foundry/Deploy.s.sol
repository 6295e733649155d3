// SPDX-License-Identifier: MIT
// The script of docs/search.md, which asks ccminer for a salt.
pragma solidity ^0.8.24;

import {Script} from "forge-std/Script.sol";
import {Token} from "./Contracts.sol";

contract Deploy is Script {
    function run() external {
        bytes memory code = bytes.concat(type(Token).creationCode, abi.encode("Token", "TKN", msg.sender));
        string[] memory command = vm.split("ccminer create2 --json --quiet --starts-with c0de --init-code-hash HASH", " ");
        command[command.length - 1] = vm.toString(keccak256(code));
        string memory result = string(vm.ffi(command));

        vm.broadcast();
        Token token = new Token{salt: vm.parseJsonBytes32(result, ".salt")}("Token", "TKN", msg.sender);
        require(address(token) == vm.parseJsonAddress(result, ".address"));
    }
}
