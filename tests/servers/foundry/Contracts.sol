// SPDX-License-Identifier: MIT
// What check.sh deploys, and the factories that it deploys with.
pragma solidity ^0.8.24;

import {Clones} from "@openzeppelin/contracts/proxy/Clones.sol";
import {ERC20} from "@openzeppelin/contracts/token/ERC20/ERC20.sol";
import {Create2} from "@openzeppelin/contracts/utils/Create2.sol";
import {Create3} from "@openzeppelin/contracts/utils/Create3.sol";
import {IHooks} from "@uniswap/v4-core/src/interfaces/IHooks.sol";
import {Hooks} from "@uniswap/v4-core/src/libraries/Hooks.sol";
import {CREATE3} from "solady/src/utils/CREATE3.sol";

contract Token is ERC20 {
    constructor(string memory name, string memory symbol, address owner) ERC20(name, symbol) {
        _mint(owner, 1000);
    }
}

/// Uniswap's own check makes the constructor revert at an address that has other permissions.
contract Hook {
    constructor(address /* poolManager */) {
        Hooks.Permissions memory permissions;
        permissions.beforeSwap = true;
        permissions.afterSwap = true;
        Hooks.validateHookPermissions(IHooks(address(this)), permissions);
    }
}

/// Each function treats its salt as one row of search/factories.cpp says.
contract Factories {
    function immutable2(bytes32 salt, bytes memory code) external {
        require(bytes20(salt) == 0 || address(bytes20(salt)) == msg.sender);
        Create2.deploy(0, salt, code);
    }

    function padded2(bytes32 salt, bytes memory code) external {
        Create2.deploy(0, keccak256(abi.encode(msg.sender, salt)), code);
    }

    function plain3(bytes32 salt, bytes memory code) external {
        CREATE3.deployDeterministic(code, salt);
    }

    function packed3(bytes32 salt, bytes memory code) external {
        CREATE3.deployDeterministic(code, keccak256(abi.encodePacked(msg.sender, salt)));
    }

    function padded3(bytes32 salt, bytes memory code) external {
        CREATE3.deployDeterministic(code, keccak256(abi.encode(msg.sender, salt)));
    }

    function openZeppelin3(bytes32 salt, bytes memory code) external {
        Create3.deploy(0, salt, code);
    }

    function clone(bytes32 salt, address implementation) external {
        Clones.cloneDeterministic(implementation, salt);
    }
}
