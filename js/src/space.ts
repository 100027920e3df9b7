import { TS_SECTION_CELLS } from './abi';
import {
  type Mesh,
  type MeshOptions,
  type Picture,
  type RenderOptions,
  makeMesh,
  makePicture,
} from './draw';
import { move, moveMany, overlap, verify, verifyMany } from './queries/move';
import type * as Move from './queries/move';
import { tick, tickMany } from './queries/player';
import type * as Tick from './queries/player';
import { SIGHTS, castRayWith, castRays, testSights } from './queries/ray';
import type { Hit, Hits, RayOptions, Sight } from './queries/ray';
import { castRay } from './queries/single-ray';
import type { Registry } from './registry';
import { ERROR, check, collect, copyBytes, scoped, temporary } from './runtime/call';
import { Handle } from './runtime/handle';
import { c, heap } from './runtime/instance';
import { cellAt, put, read, sizeOf, toVec3 } from './runtime/structs';
import { layerIndex, putCell, putEntity } from './runtime/values';
import { type Shape, type ShapeOptions, readShape } from './shape';
import type { Area, Entity, Vec3, Vec3Like } from './types';

const collectCells = (call: (cells: number, capacity: number) => number) =>
  collect(sizeOf('ts_cell'), call, (cell) => cellAt(heap(), cell));

/** The questions that a `World` and a `Build` both answer. A position is the middle of the feet. */
export abstract class Space extends Handle {
  abstract readonly registry: Registry;
  /** @internal The registry's revision when the shapes were last worked out. */
  protected revision = 0;

  /** @internal */
  protected abstract worldPointer(): number;

  /** @internal Works the shapes out again if the registry has taken a pack. */
  protected refresh(): void {
    if (this.revision === this.registry.revision) return;
    check(c.ts_world_refresh(this.worldPointer(), ERROR));
    this.revision = this.registry.revision;
  }

  private get world(): number {
    this.refresh();
    return this.worldPointer();
  }

  /** The block stored in a cell, with every property. */
  get(cell: Vec3Like): string {
    return this.registry.text(this.stateAt(cell));
  }

  /** Missing sections read as air, and so do the cells that a multi-block covers. */
  stateAt(cell: Vec3Like): number {
    return scoped(() => c.ts_world_get(this.world, putCell(cell)));
  }

  isLoaded(cell: Vec3Like): boolean {
    return scoped(() => c.ts_world_is_loaded(this.world, putCell(cell)) !== 0);
  }

  /** The cell itself unless it is air, then the anchor of each multi-block that covers it. */
  occupants(cell: Vec3Like): Vec3[] {
    return scoped(() =>
      collectCells((cells, room) => c.ts_world_occupants(this.world, putCell(cell), cells, room)),
    );
  }

  /** The sections that hold a block. Section (x, y, z) starts at cell (16x, 16y, 16z). */
  sections(): Vec3[] {
    return scoped(() =>
      collectCells((cells, room) => c.ts_world_sections(this.world, cells, room)),
    );
  }

  /** A section's 4,096 states: x runs fastest, then z, then y. */
  getSection(section: Vec3Like): Uint32Array {
    return scoped(() => {
      const size = TS_SECTION_CELLS * Uint32Array.BYTES_PER_ELEMENT;
      const states = temporary(size);
      c.ts_world_get_section(this.world, putCell(section), states);
      return new Uint32Array(copyBytes(states, size).buffer);
    });
  }

  /** The smallest area around every block, or null if there is none. */
  bounds(): Area | null {
    return scoped(() => {
      const result = put('ts_area');
      c.ts_world_bounds(result, this.world);
      const area = read('ts_area', result);
      return area.min.x > area.max.x ? null : area;
    });
  }

  /** The shape of the block stored in a cell, given its neighbours and position. */
  shape(cell: Vec3Like, options: ShapeOptions & { entity?: Entity } = {}): Shape {
    return scoped(() => {
      const result = put('ts_placed_shape');
      const layer = layerIndex(options.layer);
      c.ts_world_shape(result, this.world, putCell(cell), layer, putEntity(options.entity));
      const { shape, accuracy, shift } = read('ts_placed_shape', result);
      return readShape(shape, accuracy, options.inflate, shift);
    });
  }

  /** The nearest hit between two points, or null. */
  ray(from: Vec3Like, to: Vec3Like, options?: RayOptions): Hit | null {
    return options
      ? castRayWith(this.world, this.registry, from, to, options)
      : castRay(this.world, this.registry, from, to, 0);
  }

  /** `rays` holds six numbers for each: its start and its end. */
  rayMany(rays: ArrayLike<number>, options?: RayOptions): Hits {
    return castRays(this.world, this.registry, rays, options);
  }

  sight(from: Vec3Like, to: Vec3Like, options?: RayOptions): Sight {
    const ray = [toVec3(from, 'from'), toVec3(to, 'to')].flatMap(({ x, y, z }) => [x, y, z]);
    return SIGHTS[this.sightMany(ray, options)[0]];
  }

  /** An index into `SIGHTS` for each ray. */
  sightMany(rays: ArrayLike<number>, options?: RayOptions): Uint8Array {
    return testSights(this.world, this.registry, rays, options);
  }

  /** The boxes that overlap a box. Those that only touch it do not count. */
  overlap(box: ArrayLike<number>, options: Move.OverlapOptions = {}): Move.PlacedBox[] {
    return overlap(this.world, this.registry, box, options);
  }

  /** Slides a body along what it meets, steps up, and keeps a sneaking body off edges. */
  move(position: Vec3Like, motion: Vec3Like, options: Move.MoveOptions = {}): Move.MoveResult {
    return move(this.world, position, motion, options);
  }

  moveMany(moves: Move.Moves, body: Move.Body = {}): Move.MoveResults {
    return moveMany(this.world, moves, body);
  }

  /** Judges a reported move as the version's server would. */
  verify(from: Vec3Like, to: Vec3Like, options: Move.VerifyOptions = {}): Move.Verdict {
    return verify(this.world, this.registry, from, to, options);
  }

  verifyMany(claims: Move.Claims, body: Move.Body & { strict?: boolean } = {}): Move.Verdicts {
    return verifyMany(this.world, claims, body);
  }

  /** The player a twentieth of a second later. The arguments are not changed. */
  tick(player: Tick.PlayerLike, input: Tick.Input = {}, settings?: Tick.Settings): Tick.Player {
    return tick(this.world, player, input, settings);
  }

  tickMany(
    players: Tick.PlayersLike,
    inputs: Tick.Inputs = {},
    settings?: Tick.Settings,
  ): Tick.Players {
    return tickMany(this.world, players, inputs, settings);
  }

  /** The player after each tick of some inputs, each held for `ticks` ticks (default 1). */
  walk(
    start: Tick.PlayerLike,
    inputs: Iterable<Tick.Input & { ticks?: number }>,
    settings?: Tick.Settings,
  ): Tick.Player[] {
    const path: Tick.Player[] = [];
    for (const input of inputs) {
      for (let i = 0; i < (input.ticks ?? 1); i++)
        path.push(this.tick(path.at(-1) ?? start, input, settings));
    }
    return path;
  }

  mesh(options: MeshOptions = {}): Mesh {
    return makeMesh(options, (given, mesh) => c.ts_world_mesh(this.world, given, mesh, ERROR));
  }

  render(options: RenderOptions = {}): Picture {
    return makePicture(options, (given, image) =>
      c.ts_world_render(this.world, given, image, ERROR),
    );
  }
}
