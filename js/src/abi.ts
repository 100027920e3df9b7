// Generated from the C headers by js/tools/abi.ts, in `npm run build`. Do not edit.

export interface Exports {
  ts_version(): number;
  ts_status_name(status: number): number;
  ts_cell_beside(returned: number, cell: number, face: number): void;
  ts_files_count(files: number): number;
  ts_files_items(files: number): number;
  ts_files_destroy(files: number): void;
  ts_warnings_count(warnings: number): number;
  ts_warnings_item(warnings: number, index: number): number;
  ts_files_warnings(files: number): number;
  ts_shape_pool_create(context: number, pool: number, error: number): number;
  ts_shape_pool_destroy(pool: number): void;
  ts_shape_from_boxes(
    pool: number,
    boxes: number,
    count: number,
    result: number,
    error: number,
  ): number;
  ts_shape_box_count(shape: number): number;
  ts_shape_boxes(shape: number): number;
  ts_shape_outline(shape: number, push: number, edges: number, capacity: number): number;
  ts_registry_open(context: number, game: number, registry: number, error: number): number;
  ts_registry_destroy(registry: number): void;
  ts_known_game(index: number): number;
  ts_registry_game(registry: number): number;
  ts_registry_warnings(registry: number): number;
  ts_registry_face_name(registry: number, face: number): number;
  ts_registry_state_count(registry: number): number;
  ts_registry_block_count(registry: number): number;
  ts_registry_find_state(registry: number, text: number, state: number, error: number): number;
  ts_registry_match_state(registry: number, text: number, state: number, error: number): number;
  ts_block_name(registry: number, block: number): number;
  ts_block_default_state(registry: number, block: number): number;
  ts_block_first_state(registry: number, block: number): number;
  ts_block_state_count(registry: number, block: number): number;
  ts_block_property_count(registry: number, block: number): number;
  ts_block_property_name(registry: number, block: number, property: number): number;
  ts_block_value_count(registry: number, block: number, property: number): number;
  ts_block_value_name(registry: number, block: number, property: number, value: number): number;
  ts_block_has_tag(registry: number, block: number, tag: number): number;
  ts_block_is_unknown(registry: number, block: number): number;
  ts_state_block(registry: number, state: number): number;
  ts_state_is_air(registry: number, state: number): number;
  ts_state_text(registry: number, state: number, text: number, capacity: number): number;
  ts_state_value(registry: number, state: number, key: number): number;
  ts_state_legacy_id(registry: number, state: number, id: number, metadata: number): number;
  ts_state_shape(registry: number, state: number, layer: number): number;
  ts_state_accuracy(registry: number, state: number, layer: number): number;
  ts_state_colour(registry: number, state: number): number;
  ts_state_rotation(registry: number, state: number): number;
  ts_state_with_rotation(registry: number, state: number, rotation: number, result: number): number;
  ts_block_allowed_rotations(registry: number, block: number): number;
  ts_state_footprint(registry: number, state: number, count: number): number;
  ts_world_create(registry: number, options: number, world: number, error: number): number;
  ts_world_destroy(world: number): void;
  ts_world_get(world: number, cell: number): number;
  ts_world_is_loaded(world: number, cell: number): number;
  ts_world_set(world: number, cell: number, state: number, error: number): number;
  ts_world_fill(world: number, area: number, state: number, error: number): number;
  ts_world_set_section(
    world: number,
    section: number,
    palette: number,
    palette_size: number,
    indices: number,
    error: number,
  ): number;
  ts_world_get_section(world: number, section: number, states: number): number;
  ts_world_unload_section(world: number, section: number, error: number): number;
  ts_world_sections(world: number, sections: number, capacity: number): number;
  ts_world_bounds(returned: number, world: number): void;
  ts_world_refresh(world: number, error: number): number;
  ts_world_shape(
    returned: number,
    world: number,
    cell: number,
    layer: number,
    entity: number,
  ): void;
  ts_world_occupants(world: number, cell: number, anchors: number, capacity: number): number;
  ts_format_name(format: number): number;
  ts_build_read(
    context: number,
    files: number,
    count: number,
    options: number,
    build: number,
    error: number,
  ): number;
  ts_build_create(context: number, options: number, build: number, error: number): number;
  ts_build_destroy(build: number): void;
  ts_build_write(
    build: number,
    name: number,
    options: number,
    files: number,
    error: number,
  ): number;
  ts_build_world(build: number): number;
  ts_build_registry(build: number): number;
  ts_build_format(build: number): number;
  ts_build_format_version(build: number): number;
  ts_build_area(returned: number, build: number): void;
  ts_build_warnings(build: number): number;
  ts_build_count_blocks(build: number, counts: number, capacity: number): void;
  ts_build_visit(build: number, visit: number, user: number): void;
  ts_definitions_read(context: number, options: number, definitions: number, error: number): number;
  ts_definitions_destroy(definitions: number): void;
  ts_definitions_warnings(definitions: number): number;
  ts_definitions_count(definitions: number): number;
  ts_definitions_item(definitions: number, index: number): number;
  ts_definitions_find(definitions: number, name: number): number;
  ts_definitions_search(
    definitions: number,
    words: number,
    category: number,
    indices: number,
    capacity: number,
  ): number;
  ts_definition_property_count(definition: number): number;
  ts_definition_property_name(definition: number, index: number): number;
  ts_definition_property_value(definition: number, index: number): number;
  ts_definitions_open_registry(
    definitions: number,
    packs: number,
    pack_count: number,
    registry: number,
    error: number,
  ): number;
  ts_world_cast_rays(
    world: number,
    rays: number,
    count: number,
    options: number,
    hits: number,
    error: number,
  ): number;
  ts_world_test_sight(
    world: number,
    rays: number,
    count: number,
    options: number,
    sights: number,
    error: number,
  ): number;
  ts_shape_cast_ray(shape: number, cell: number, ray: number, hit: number, error: number): number;
  ts_world_render(world: number, options: number, image: number, error: number): number;
  ts_state_render(
    registry: number,
    state: number,
    options: number,
    image: number,
    error: number,
  ): number;
  ts_image_destroy(image: number): void;
  ts_image_width(image: number): number;
  ts_image_height(image: number): number;
  ts_image_pixels(image: number): number;
  ts_world_mesh(world: number, options: number, mesh: number, error: number): number;
  ts_build_mesh(build: number, options: number, mesh: number, error: number): number;
  ts_mesh_destroy(mesh: number): void;
  ts_mesh_origin(returned: number, mesh: number): void;
  ts_mesh_quad_count(mesh: number): number;
  ts_mesh_quads(mesh: number): number;
  ts_build_write_glb(
    build: number,
    name: number,
    options: number,
    files: number,
    error: number,
  ): number;
  ts_refusal_name(refusal: number): number;
  ts_build_outcome(build: number): number;
  ts_build_set(build: number, cell: number, state: number, error: number): number;
  ts_build_fill(build: number, area: number, state: number, error: number): number;
  ts_build_place(
    build: number,
    cell: number,
    state: number,
    options: number,
    error: number,
  ): number;
  ts_build_remove(build: number, cell: number, error: number): number;
  ts_build_rotate_block(build: number, cell: number, error: number): number;
  ts_build_paint(build: number, cell: number, face: number, paint: number, error: number): number;
  ts_build_paint_at(build: number, cell: number, face: number): number;
  ts_build_transform(build: number, mirror: number, quarter_turns: number, error: number): number;
  ts_build_paste(build: number, piece: number, at: number, options: number, error: number): number;
  ts_build_undo(build: number, error: number): number;
  ts_build_redo(build: number, error: number): number;
  ts_build_undo_count(build: number): number;
  ts_build_redo_count(build: number): number;
  ts_build_clear_history(build: number): void;
  ts_state_transform(
    registry: number,
    state: number,
    mirror: number,
    quarter_turns: number,
    result: number,
  ): number;
  ts_state_next_rotation(registry: number, state: number): number;
  ts_state_for_click(registry: number, state: number, hit: number, look: number): number;
  ts_build_is_prefab(build: number): number;
  ts_prefab_property(build: number, name: number): number;
  ts_prefab_set_property(build: number, name: number, value: number, error: number): number;
  ts_prefab_y_offset(build: number): number;
  ts_prefab_index_create(context: number, filter: number, index: number, error: number): number;
  ts_prefab_index_destroy(index: number): void;
  ts_prefab_index_add(
    index: number,
    dir: number,
    files: number,
    count: number,
    error: number,
  ): number;
  ts_prefab_index_count(index: number): number;
  ts_prefab_index_item(index: number, position: number): number;
  ts_prefab_index_warnings(index: number): number;
  ts_world_move(
    world: number,
    move: number,
    options: number,
    result: number,
    error: number,
  ): number;
  ts_world_move_batch(
    world: number,
    moves: number,
    count: number,
    options: number,
    results: number,
    error: number,
  ): number;
  ts_world_verify(
    world: number,
    claim: number,
    options: number,
    verdict: number,
    error: number,
  ): number;
  ts_world_overlap(
    world: number,
    box: number,
    layer: number,
    entity: number,
    found: number,
    capacity: number,
    result: number,
    error: number,
  ): number;
  ts_registry_load_pack(registry: number, file: number, error: number): number;
  ts_world_tick(
    world: number,
    player: number,
    input: number,
    options: number,
    error: number,
  ): number;
  ts_world_tick_batch(
    world: number,
    players: number,
    inputs: number,
    count: number,
    options: number,
    error: number,
  ): number;
  ts_eye_height(game: number, pose: number): number;
  ts_look_vector(game: number, yaw: number, pitch: number, look: number): void;
  ts_tree_add_null(tree: number, key: number): number;
  ts_tree_add_bool(tree: number, key: number, value: number): number;
  ts_tree_add_number(tree: number, key: number, value: number): number;
  ts_tree_add_string(tree: number, key: number, value: number): number;
  ts_tree_open_array(tree: number, key: number): number;
  ts_tree_open_object(tree: number, key: number): number;
  ts_tree_close(tree: number): number;
  free(__ptr: number): void;
  calloc(__nmemb: number, __size: number): number;
  tsjs_context_create(): number;
  tsjs_cast_ray(
    world: number,
    x: number,
    y: number,
    z: number,
    to_x: number,
    to_y: number,
    to_z: number,
    options: number,
    hit: number,
    error: number,
  ): number;
  tsjs_progress(): number;
  tsjs_filter(): number;
  tsjs_visit(): number;
}

export const TS_ROTATION_COUNT = 32;
export const TS_SECTION_CELLS = 4096;
export const TS_OK = 0;
export const TS_ERR_MEMORY = 2;
export const TS_ERR_LIMIT = 3;
export const TS_ERR_FORMAT = 4;
export const TS_ERR_REFUSED = 7;
export const TS_MIRROR_NONE = 0;
export const TS_ENTITY_SNEAKING = 1;
export const TS_ENTITY_WALKS_ON_SNOW = 2;
export const TS_ENTITY_HOLDS_SCAFFOLDING = 4;
export const TS_ENTITY_HOLDS_LIGHT = 8;
export const TS_WRAPPER_GZIP = 0;
export const TS_REFUSAL_NONE = 0;
export const TS_KEY_FORWARD = 1;
export const TS_KEY_BACK = 2;
export const TS_KEY_LEFT = 4;
export const TS_KEY_RIGHT = 8;
export const TS_KEY_JUMP = 16;
export const TS_KEY_SPRINT = 32;
export const TS_KEY_SNEAK = 64;
export const TS_INPUT_HUNGRY = 1;
export const TS_INPUT_WALKS_ON_SNOW = 2;
export const TS_INPUT_GLIDING = 4;
export const TS_INPUT_SPRINT_GIVEN = 8;
export const TS_XML_OTHER = 0;
export const TS_XML_DOCUMENT = 1;
export const TS_XML_ELEMENT = 2;
export const TS_XML_ATTRIBUTE = 3;

/** A field is its offset, its type and how many of that type it holds. */
export const layouts = {
  ts_cell: { size: 12, fields: { x: [0, 'i32', 1], y: [4, 'i32', 1], z: [8, 'i32', 1] } },
  ts_area: { size: 24, fields: { min: [0, 'i32', 3], max: [12, 'i32', 3] } },
  ts_box: { size: 48, fields: { min: [0, 'f64', 3], max: [24, 'f64', 3] } },
  ts_entity: {
    size: 24,
    fields: { feetY: [0, 'f64', 1], fallDistance: [8, 'f64', 1], flags: [16, 'u32', 1] },
  },
  ts_file: { size: 12, fields: { name: [0, 'u32', 1], bytes: [4, 'u32', 1], size: [8, 'u32', 1] } },
  ts_edge: { size: 48, fields: { from: [0, 'f64', 3], to: [24, 'f64', 3] } },
  ts_game: {
    size: 12,
    fields: { name: [0, 'u32', 1], edition: [4, 'u32', 1], release: [8, 'u32', 1] },
  },
  ts_world_options: {
    size: 16,
    fields: {
      size: [0, 'u32', 1],
      streamed: [4, 'bool', 1],
      minY: [8, 'i32', 1],
      maxY: [12, 'i32', 1],
    },
  },
  ts_placed_shape: {
    size: 40,
    fields: {
      shape: [0, 'u32', 1],
      shift: [8, 'f64', 3],
      state: [32, 'u32', 1],
      accuracy: [36, 'u32', 1],
    },
  },
  ts_build_options: {
    size: 56,
    fields: {
      size: [0, 'u32', 1],
      threads: [4, 'u32', 1],
      game: [8, 'u32', 1],
      registry: [12, 'u32', 1],
      data: [16, 'u32', 1],
      packs: [20, 'u32', 1],
      packCount: [24, 'u32', 1],
      definitions: [28, 'u32', 1],
      progress: [32, 'u32', 1],
      progressUser: [36, 'u32', 1],
      area: [40, 'u32', 1],
      dimension: [44, 'u32', 1],
      memory: [48, 'u64', 1],
    },
  },
  ts_write_options: {
    size: 16,
    fields: {
      size: [0, 'u32', 1],
      format: [4, 'u32', 1],
      version: [8, 'u32', 1],
      area: [12, 'u32', 1],
    },
  },
  ts_definition: {
    size: 60,
    fields: {
      name: [0, 'u32', 1],
      shape: [4, 'u32', 1],
      model: [8, 'u32', 1],
      material: [12, 'u32', 1],
      texture: [16, 'u32', 1],
      categories: [20, 'u32', 1],
      variantShape: [24, 'u32', 1],
      id: [28, 'i32', 1],
      colour: [32, 'u32', 1],
      mapColour: [36, 'u32', 1],
      allowedRotations: [40, 'u32', 1],
      multiBlock: [44, 'u32', 3],
      isVariant: [56, 'bool', 1],
      isTerrain: [57, 'bool', 1],
      stopsMovement: [58, 'bool', 1],
    },
  },
  ts_definitions_options: {
    size: 28,
    fields: {
      size: [0, 'u32', 1],
      config: [4, 'u32', 1],
      configCount: [8, 'u32', 1],
      patches: [12, 'u32', 1],
      patchCount: [16, 'u32', 1],
      progress: [20, 'u32', 1],
      progressUser: [24, 'u32', 1],
    },
  },
  ts_ray: { size: 48, fields: { from: [0, 'f64', 3], to: [24, 'f64', 3] } },
  ts_hit: {
    size: 56,
    fields: {
      point: [0, 'f64', 3],
      distance: [24, 'f64', 1],
      cell: [32, 'i32', 3],
      state: [44, 'u32', 1],
      hit: [48, 'bool', 1],
      face: [49, 'u8', 1],
      inside: [50, 'bool', 1],
      unloaded: [51, 'bool', 1],
      box: [52, 'u32', 1],
    },
  },
  ts_ray_options: {
    size: 36,
    fields: {
      size: [0, 'u32', 1],
      layer: [4, 'u32', 1],
      rules: [8, 'u32', 1],
      threads: [12, 'u32', 1],
      ignored: [16, 'u32', 1],
      ignoredCount: [20, 'u32', 1],
      filter: [24, 'u32', 1],
      filterUser: [28, 'u32', 1],
      entity: [32, 'u32', 1],
    },
  },
  ts_render_options: {
    size: 72,
    fields: {
      size: [0, 'u32', 1],
      width: [4, 'u32', 1],
      height: [8, 'u32', 1],
      samples: [12, 'u32', 1],
      layer: [16, 'u32', 1],
      threads: [20, 'u32', 1],
      eye: [24, 'u32', 1],
      target: [28, 'u32', 1],
      bearing: [32, 'u32', 1],
      elevation: [36, 'u32', 1],
      fieldOfView: [40, 'f64', 1],
      area: [48, 'u32', 1],
      cutY: [52, 'u32', 1],
      outline: [56, 'u32', 1],
      noOutline: [60, 'bool', 1],
      progress: [64, 'u32', 1],
      progressUser: [68, 'u32', 1],
    },
  },
  ts_quad: {
    size: 36,
    fields: {
      min: [0, 'f32', 3],
      max: [12, 'f32', 3],
      state: [24, 'u32', 1],
      colour: [28, 'u32', 1],
      face: [32, 'u8', 1],
      accuracy: [33, 'u8', 1],
      paint: [34, 'u8', 1],
      flags: [35, 'u8', 1],
    },
  },
  ts_mesh_options: {
    size: 32,
    fields: {
      size: [0, 'u32', 1],
      layer: [4, 'u32', 1],
      area: [8, 'u32', 1],
      cutY: [12, 'u32', 1],
      section: [16, 'u32', 1],
      fluids: [20, 'bool', 1],
      solid: [21, 'bool', 1],
      progress: [24, 'u32', 1],
      progressUser: [28, 'u32', 1],
    },
  },
  ts_outcome: {
    size: 48,
    fields: {
      refusal: [0, 'u32', 1],
      state: [4, 'u32', 1],
      cells: [8, 'u32', 1],
      cellCount: [12, 'u32', 1],
      conflicts: [16, 'u32', 1],
      conflictCount: [20, 'u32', 1],
      sections: [24, 'u32', 1],
      sectionCount: [28, 'u32', 1],
      blocks: [32, 'u64', 1],
      warnings: [40, 'u32', 1],
    },
  },
  ts_place_options: { size: 8, fields: { size: [0, 'u32', 1], dryRun: [4, 'bool', 1] } },
  ts_paste_options: {
    size: 16,
    fields: {
      size: [0, 'u32', 1],
      mirror: [4, 'u32', 1],
      quarterTurns: [8, 'i32', 1],
      replace: [12, 'bool', 1],
      withAir: [13, 'bool', 1],
      dryRun: [14, 'bool', 1],
    },
  },
  ts_prefab_entry: {
    size: 52,
    fields: {
      name: [0, 'u32', 1],
      dir: [4, 'u32', 1],
      path: [8, 'u32', 1],
      zoning: [12, 'u32', 1],
      tags: [16, 'u32', 1],
      editorGroups: [20, 'u32', 1],
      size: [24, 'i32', 3],
      version: [36, 'u32', 1],
      difficulty: [40, 'i32', 1],
      yOffset: [44, 'i32', 1],
      hasPreview: [48, 'bool', 1],
    },
  },
  ts_prefab_filter: {
    size: 28,
    fields: {
      size: [0, 'u32', 1],
      difficulties: [4, 'u32', 1],
      contains: [8, 'u32', 1],
      dir: [12, 'u32', 1],
      tag: [16, 'u32', 1],
      zoning: [20, 'u32', 1],
      definitions: [24, 'u32', 1],
    },
  },
  ts_move: {
    size: 64,
    fields: {
      position: [0, 'f64', 3],
      motion: [24, 'f64', 3],
      fallDistance: [48, 'f64', 1],
      flags: [56, 'u32', 1],
      onGround: [60, 'bool', 1],
    },
  },
  ts_move_result: {
    size: 56,
    fields: {
      position: [0, 'f64', 3],
      moved: [24, 'f64', 3],
      onGround: [48, 'bool', 1],
      hitHorizontal: [49, 'bool', 1],
      hitVertical: [50, 'bool', 1],
      unloaded: [51, 'bool', 1],
      hitX: [52, 'bool', 1],
      hitZ: [53, 'bool', 1],
      stepped: [54, 'bool', 1],
    },
  },
  ts_move_options: {
    size: 24,
    fields: {
      size: [0, 'u32', 1],
      threads: [4, 'u32', 1],
      width: [8, 'f32', 1],
      height: [12, 'f32', 1],
      step: [16, 'f32', 1],
      hasStep: [20, 'bool', 1],
      strict: [21, 'bool', 1],
    },
  },
  ts_claim: {
    size: 88,
    fields: {
      from: [0, 'f64', 3],
      to: [24, 'f64', 3],
      velocity: [48, 'f64', 3],
      fallDistance: [72, 'f64', 1],
      flags: [80, 'u32', 1],
      onGround: [84, 'bool', 1],
    },
  },
  ts_verdict: {
    size: 80,
    fields: {
      reason: [0, 'u32', 1],
      hasBlock: [4, 'bool', 1],
      unloaded: [5, 'bool', 1],
      cell: [8, 'i32', 3],
      state: [20, 'u32', 1],
      box: [24, 'f64', 6],
      depth: [72, 'f64', 1],
    },
  },
  ts_overlap: {
    size: 72,
    fields: {
      box: [0, 'f64', 6],
      cell: [48, 'i32', 3],
      state: [60, 'u32', 1],
      index: [64, 'u32', 1],
    },
  },
  ts_overlap_result: { size: 16, fields: { count: [0, 'u64', 1], unloaded: [8, 'bool', 1] } },
  ts_player: {
    size: 160,
    fields: {
      position: [0, 'f64', 3],
      velocity: [24, 'f64', 3],
      box: [48, 'f64', 6],
      fallDistance: [96, 'f64', 1],
      stuck: [104, 'f32', 3],
      stepSmoothing: [116, 'f32', 1],
      support: [120, 'i32', 3],
      jumpDelay: [132, 'u32', 1],
      pose: [136, 'u8', 1],
      outcome: [137, 'u8', 1],
      onGround: [138, 'bool', 1],
      hitHorizontal: [139, 'bool', 1],
      hitVertical: [140, 'bool', 1],
      hitIsMinor: [141, 'bool', 1],
      sprinting: [142, 'bool', 1],
      sneaking: [143, 'bool', 1],
      hasSupport: [144, 'bool', 1],
      unloaded: [145, 'bool', 1],
    },
  },
  ts_input: {
    size: 32,
    fields: {
      yaw: [0, 'f32', 1],
      keys: [4, 'u32', 1],
      flags: [8, 'u32', 1],
      speed: [12, 'u16', 1],
      slowness: [14, 'u16', 1],
      jumpBoost: [16, 'u16', 1],
      slowFalling: [18, 'u16', 1],
      levitation: [20, 'u16', 1],
    },
  },
} as const;

export const enum ts_error {
  status = 0,
  message = 4,
  SIZE = 512,
}

export const enum ts_hit {
  point = 0,
  distance = 24,
  cell = 32,
  state = 44,
  hit = 48,
  face = 49,
  inside = 50,
  unloaded = 51,
  box = 52,
  SIZE = 56,
}

export const enum ts_ray_options {
  size = 0,
  layer = 4,
  rules = 8,
  threads = 12,
  ignored = 16,
  ignoredCount = 20,
  filter = 24,
  filterUser = 28,
  entity = 32,
  SIZE = 36,
}

export const enum ts_player {
  position = 0,
  velocity = 24,
  box = 48,
  fallDistance = 96,
  stuck = 104,
  stepSmoothing = 116,
  support = 120,
  jumpDelay = 132,
  pose = 136,
  outcome = 137,
  onGround = 138,
  hitHorizontal = 139,
  hitVertical = 140,
  hitIsMinor = 141,
  sprinting = 142,
  sneaking = 143,
  hasSupport = 144,
  unloaded = 145,
  SIZE = 160,
}

export const enum ts_input {
  yaw = 0,
  keys = 4,
  flags = 8,
  speed = 12,
  slowness = 14,
  jumpBoost = 16,
  slowFalling = 18,
  levitation = 20,
  SIZE = 32,
}

export const enum ts_tick_options {
  size = 0,
  threads = 4,
  given = 8,
  settings = 16,
  SIZE = 272,
}

export const enum ts_xml_info {
  kind = 0,
  line = 4,
  attributeCount = 8,
  parent = 12,
  firstChild = 16,
  nextSibling = 20,
  SIZE = 24,
}

export const enum ts_xml_fault {
  line = 0,
  column = 4,
  message = 8,
  SIZE = 256,
}
