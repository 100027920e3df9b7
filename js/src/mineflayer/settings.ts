import type { Settings } from 'trueshape';
import type { Attribute, Physics } from './prismarine';

/** What the sprint modifier is called from 1.21. */
const SPRINTING = 'minecraft:sprinting';

/** The server's speed attribute, with every modifier but the sprint's, which the tick adds. */
function attributeValue({ value, modifiers }: Attribute, sprintingUUID: string): number {
  let base = value;
  let shares = 1;
  let factor = 1;
  for (const { uuid, amount, operation } of modifiers) {
    if (uuid === sprintingUUID || uuid === SPRINTING) continue;
    if (operation === 0) base += amount;
    else if (operation === 1) shares += amount;
    else factor *= 1 + amount;
  }
  return Math.max(base * shares * factor, 0);
}

/**
 * The fields of `bot.physics` that no longer have prismarine-physics's default. The others take the
 * game version's exact value. This runs in every tick, where a loop over names would be slow.
 */
export function changedSettings(physics: Physics, speed: Attribute | undefined): Settings {
  const changed: Settings = {};
  if (physics.gravity !== 0.08) changed.gravity = physics.gravity;
  if (physics.airdrag !== Math.fround(0.98)) changed.verticalDrag = physics.airdrag;
  if (speed) changed.walkSpeed = attributeValue(speed, physics.sprintingUUID);
  else if (physics.playerSpeed !== 0.1) changed.walkSpeed = physics.playerSpeed;
  if (physics.sprintSpeed !== 0.3) changed.sprintBoost = physics.sprintSpeed;
  if (physics.sneakSpeed !== 0.3) changed.sneakFactor = physics.sneakSpeed;
  if (physics.autojumpCooldown !== 10) changed.jumpDelay = physics.autojumpCooldown;
  if (physics.stepHeight !== 0.6) changed.stepHeight = physics.stepHeight;
  if (physics.playerHalfWidth !== 0.3) changed.width = 2 * physics.playerHalfWidth;
  if (physics.playerHeight !== 1.8) changed.height = physics.playerHeight;
  if (physics.airborneInertia !== 0.91) changed.airFriction = physics.airborneInertia;
  if (physics.airborneAcceleration !== 0.02) changed.airAcceleration = physics.airborneAcceleration;
  if (physics.defaultSlipperiness !== 0.6) changed.slipperiness = physics.defaultSlipperiness;
  if (physics.negligeableVelocity !== 0.003) changed.smallVelocity = physics.negligeableVelocity;
  if (physics.ladderMaxSpeed !== 0.15) changed.climbLimit = physics.ladderMaxSpeed;
  if (physics.ladderClimbSpeed !== 0.2) changed.climbSpeed = physics.ladderClimbSpeed;
  if (physics.honeyblockSpeed !== 0.4) changed.blockSpeedFactor = physics.honeyblockSpeed;
  if (physics.soulsandSpeed !== 0.4) changed.blockSpeedFactor = physics.soulsandSpeed;
  if (physics.honeyblockJumpSpeed !== 0.4) changed.blockJumpFactor = physics.honeyblockJumpSpeed;
  if (physics.slowFalling !== 0.125 || physics.gravity !== 0.08)
    changed.slowFallGravity = physics.gravity * physics.slowFalling;
  return changed;
}
