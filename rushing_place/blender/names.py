"""Every name that we save in a `.blend`: custom properties, attributes, UV maps and AOVs.

They are a file format. A name that has been released keeps its spelling and its meaning, or gets a
tested migration. This module needs no Blender, so that the command can read it too.
"""

import re

PREFIX = "rp_"


# --- The library's groups, images and materials

RP_KEY = "rp_key"  # Says which of ours it is, whatever it has been renamed to
RP_VERSION = "rp_version"  # A digest of its contents when it was built
RP_RELEASE = "rp_release"  # The release that built it
RP_ASSET = "rp_asset"  # On an asset from the browser that is not yet set up: the name of its preset

# --- Settings of the user's that a feature has changed

RP_ORIGINALS = "rp_originals"  # Their first values, on whatever has them. See `originals`
# On a scene of release 0.1.0: the first values of Cycles' transparent bounces
RP_BOUNCES = "rp_bounces"
RP_MUTED = "rp_muted"  # On a scene: the paths whose animation a look has muted

# --- A look's compositor trees

RP_MADE = "rp_made"  # The tree was made for our nodes. It lists the nodes that the tree began with
# On such a tree: the user's own, if that was shared, linked or switched off
RP_WRAPPED = "rp_wrapped"
RP_REPLAYED = "rp_replayed"  # The tree reads saved passes, and must not be given rendered ones
RP_COPY_OF = "rp_copy_of"  # On a copy of a linked or shared tree: that tree, and the copy's digest

# --- A look's nodes

RP_ROLE = "rp_role"  # On each of them: the part that it plays
RP_LOOK = "rp_look"  # On Finish: the look's name and description
RP_OUTPUT_LOCATION = "rp_output_location"  # On Finish: where the tree's output node was
# On a title or fade of the user's that a look was moved before: the input that takes the picture
RP_AFTER_LOOK = "rp_after_look"
# On Finish, and on the File Output of layers: a digest of what decided their last linking
RP_SUPPLIED = "rp_supplied"
# On a node of the head: a digest of each value as it was taken from the scene
RP_TAKEN = "rp_taken"
RP_FITTED = "rp_fitted"  # On Exposure: the stops that Fit Tones added, and a digest of the result
RP_TONES = "rp_tones"  # On Levels: its values, as a fit or a chosen look left them, and which
# On an effect: the objects and collections of its mask. On Finish: those of the look's subject
RP_CHOSEN = "rp_chosen"
RP_DELETED = "rp_deleted"  # On one of those objects that was deleted: the name that it had
RP_FOUND = "rp_found"  # On Finish: whether it was Fit Tones that chose the subject
# On a Cryptomatte node: the layer and the names that it was given, which Blender rewrites
RP_ENTRIES = "rp_entries"
# On a user's File Output: the items that have our override, and "" for itself
RP_OVERRIDDEN = "rp_overridden"
# On the File Output of layers: the folder that it was last given. If it has another, that stays
RP_FOLLOWED_FOLDER = "rp_followed_folder"

# --- Passes

RP_REST_LAYER = "rp_rest_layer"  # On an extra view layer: 1, or 2 if it sees through cut-outs
# On an object: three bits of each slot's number in the override material's table of openings
RP_SEE_THROUGH = "rp_see_through"
RP_MORE_SEE_THROUGH = "rp_more_see_through"  # The other three
RP_SHARP_SCENE = "rp_sharp_scene"  # On the hidden scene that renders a blurred shot's passes
# An AOV of the extra layer: the first ten bits of the rest position
RP_REST_COARSE = "rp_rest_coarse"
RP_REST_FINE = "rp_rest_fine"  # Another: the remaining bits
RP_OPENING = "rp_opening"  # Another: the kind of surface, a number for its slot, and 1
# An AOV of the picture's layer, in which materials may write rest less world position
RP_REST_OFFSET = "rp_rest_offset"
# Another, in which materials that shade themselves write their colour before shading
RP_PAINTED = "rp_painted"

# --- Attributes that any geometry may have

RP_REST = "rp_rest"  # The point's place in its object before any deformation
RP_CONTROL = "rp_control"  # The colour that steers effects, and the extra layer's AOV for it
RP_SKIP = "rp_skip"  # At 1, shadow rays, shores and the extra layer pass through the face
RP_CLUMP = "rp_clump"  # The middle of the clump that a card belongs to

# --- Materials

RP_PRESET = "rp_preset"  # On a stylised material: the name of its preset
# On a stylised material: what was in the slot that it took. See `surfaces.records`
RP_BEFORE = "rp_before"
# On a stylised material of release 0.1.0: the first values of the settings that its preset changed
RP_OWN_SETTINGS = "rp_own_settings"
RP_PRESET_SUM = "rp_preset_sum"  # On a stylised material: a digest of the preset as it was then
RP_SPARE = "rp_spare"  # On a node that keeps a channel for which the preset has no input
RP_FOR_EXPORT = "rp_for_export"  # On nodes that only the FBX and OBJ exporters read
RP_VIEWPORT_COLOUR = "rp_viewport_colour"  # On a stylised material: the last that it was given
# On a group or action that was copied for a stylised material
RP_MATERIAL_PART = "rp_material_part"
RP_ADDED_SLOT = "rp_added_slot"  # On a mesh that had no slot until a material was assigned
RP_REST_NORMAL = "rp_rest_normal"  # An attribute: the normal before any deformation
RP_POWER = "rp_power"  # On a scene: at 0, cel loses its colour wherever it is unlit
# A colour attribute that the artist paints: red brings cel's shade, and green its light
RP_SHADE_BIAS = "rp_shade_bias"
RP_LISTED = "rp_listed"  # On the group that lists what an instance shows: a hash of the collection
RP_STYLE_SWAPS = "rp_style_swaps"  # On the modifier's group that restyles nodes and instances

# --- What shadow rays and outlines are told of a surface

RP_FILLED = "rp_filled"  # On a group or image made for one file: a digest of what it was made from
# An attribute: an even alpha, 0 and 1, or else a place in a texture and the number of an opening
RP_SHADOW_MASK = "rp_shadow_mask"
RP_SHADOW_FEED = "rp_shadow_feed"  # Others, with a number after them: what its alpha depends on
RP_SHADOW_SHELL = "rp_shadow_shell"  # Another: how far a stand-in's face is from the real one
RP_SHADOW_STAND_IN = "rp_shadow_stand_in"  # On the object that is marked for linked ones
RP_LINE_KIND = "rp_line_kind"  # An attribute: a `LineKind`
RP_LINE_TINT = "rp_line_tint"  # Another: the colour of the surface

# --- Characters

RP_OVERRIDES = "rp_overrides"  # On a scene: the records that Blender does not keep on overrides
RP_CHARACTER = "rp_character"  # On each object that was set up: what was chosen, and what was added
RP_HEAD = "rp_head"  # On the empty that stands for a head
RP_HEAD_REST = "rp_head_rest"  # On that too: how its bone lay when it was fitted
# Attributes, in the object's space: the head's middle, and from there to its top and its nose
RP_HEAD_CENTRE = "rp_head_centre"
RP_HEAD_UP = "rp_head_up"
RP_HEAD_NOSE = "rp_head_nose"
# Another: how much of a face the point is, 1 if its object is all face, and 1 if it has the neck
RP_FACE = "rp_face"
RP_NECK = "rp_neck"  # Another: a smoothed normal, whose length is how much it counts

# --- Lighting. The scene's other values are in SCENE_VALUES

RP_TIME_OF_DAY = "rp_time_of_day"  # On a scene: the hour
RP_HAS_DAY = "rp_has_day"  # On a scene with a time of day
RP_HAS_RIG = "rp_has_rig"  # On a scene with a light rig
RP_HAS_LAMPS = "rp_has_lamps"  # On a scene with chosen lamps
RP_WORLD_LIGHT = "rp_world_light"  # On a scene with cel: the light of a world of one colour
RP_ALL_NAMED = "rp_all_named"  # And 1 if materials follow every one of its lights
RP_DAY_NAME = "rp_day_name"  # On a scene: the name of its day's preset
RP_DAY_PART = "rp_day_part"  # On the day's sun, moon, haze and world: which of them it is
RP_OWN_WORLD = "rp_own_world"  # On a scene of release 0.1.0 with a day: the user's world
RP_LIGHT_RIG = "rp_light_rig"  # On the empty that turns the rig
RP_DUSK_EXPOSURE = "rp_dusk_exposure"  # On a lamp that comes on at dusk: its own exposure

# --- Baked light

RP_LIGHT_MAPS = "rp_light_maps"  # On the group that reads the atlas
RP_LIGHT_MAP = "rp_light_map"  # The UV map into a baked object's tile
# On a baked object: the corner of its square in the atlas, and the square's side
RP_LIGHT_TILE = "rp_light_tile"
RP_LIGHT_BACK_TILE = "rp_light_back_tile"  # The same for the backs of its faces, if they are lit
# On a baked object: its name, place, corners and share of its tile when it was baked
RP_LIGHT_AS_BAKED = "rp_light_as_baked"
RP_LIGHT_PROBES = "rp_light_probes"  # On the probe volume that a bake added

# --- Mesh outlines

RP_HULL = "rp_hull"  # An AOV: how much of each pixel mesh outlines cover
RP_HULL_ADAPTIVE = "rp_hull_adaptive"  # The same for the adaptive ones alone
# On the nodes that light adaptive outlines and, in release 0.1.0, on their group
RP_ADAPTIVE_OUTLINES = "rp_adaptive_outlines"
# On such a node of release 0.1.0: whether the depth pass was already on
RP_HAD_DEPTH = "rp_had_depth"
RP_IS_HULL = "rp_is_hull"  # Attributes of a hull, which its material reads
RP_OUTLINE_COLOUR = "rp_outline_colour"
RP_OUTLINE_ADAPTIVE = "rp_outline_adaptive"
RP_OUTLINE_RAY = "rp_outline_ray"
RP_LINE_WIDTH = "rp_line_width"  # The vertex group that Paint Width makes
# Attributes that carry an object's outline values to instances of its collection
RP_LINE_SIZE = "rp_line_size"
RP_LINE_INK = "rp_line_ink"
RP_LINE_OPTIONS = "rp_line_options"
# On a hull: how many collection instances, each inside the next, have drawn it
RP_LINE_NESTING = "rp_line_nesting"
# The attribute, UV map and colour attribute that can hold smooth normals
RP_SMOOTH_NORMAL = "rp_smooth_normal"
RP_SMOOTH_UV = "rp_smooth_uv"
RP_SMOOTH_COLOUR = "rp_smooth_colour"
# On a mesh with smooth normals: how many corners it had when they were baked
RP_SMOOTH_CORNERS = "rp_smooth_corners"
# An attribute that carries a mesh's normals through an export's triangulation
RP_SHADING = "rp_shading"
RP_STANDS_FOR = "rp_stands_for"  # On a plain shader during an export: the name of our node

# --- Groves

# On a grove: the collection of variants that was made for it, which lasts as long as it does
RP_GROVE_VARIANTS = "rp_grove_variants"
RP_VARIANT = "rp_variant"  # On that collection: a digest of its trees as they were made

# --- Trees: attributes

CARD_UV = "UVMap"
RP_COLOUR = "rp_colour"
RP_NORMAL = "rp_normal"
RP_SWAY = "rp_sway"
RP_LIGHT = "rp_light"
# Also on a crowd's instances: from 0 to 1, for each piece that a person wears
RP_SHADE = "rp_shade"
RP_DIRECTION = "rp_direction"
RP_FINISH = "rp_finish"
RP_CARD = "rp_card"
RP_SCALE = "rp_scale"
# The first-level branch that a twig belongs to. Each one's dabs are shaded as a mass
RP_LIMB = "rp_limb"

# --- The canvas

RP_CANVAS_MASK = "rp_canvas_mask"  # On a canvas's box: its shader group
# On each image. It changes with the packed pixels, which shows when undo changed them
RP_CANVAS_STAMP = "rp_canvas_stamp"
# On the modifier's group that swaps the materials of nodes and instances
RP_CANVAS_SWAPS = "rp_canvas_swaps"
RP_BRUSHES = "rp_brushes"  # On the mask: the objects whose trails were recorded
RP_DABS = "rp_dabs"  # On the mask: every dab that was painted
RP_CELL = "rp_cell"  # On the mask: the side of a cell
RP_TILES = "rp_tiles"  # On the mask: how many tiles are painted
RP_PAINTABLE = "rp_paintable"  # On a paintable material: its mask, mode and other material
RP_SOURCE = "rp_source"  # On a paintable material: the one that it was mixed from
# On a paintable material: whether its slot was linked to the mesh
RP_SLOT_WAS_DATA = "rp_slot_was_data"

# --- Elements

RP_AIR = "rp_air"  # An attribute of the cards of shafts and particles
RP_WATER = "rp_water"  # Attributes that a shore gives its water
RP_WATER_UV_SIZE = "rp_water_uv_size"
RP_SPLIT_FOR_SHORE = "rp_split_for_shore"
RP_SPLIT_FOR_BED = "rp_split_for_bed"
RP_AUTOMATIC_SHORE = "rp_automatic_shore"  # On the collection that is kept filled for a water
# On an empty in it that stands for an object whose visibility is keyed
RP_SHORE_STAND_IN = "rp_shore_stand_in"
RP_FIRE_POWER = "rp_fire_power"  # On a firelight: its mean watts
RP_FIRE_FLICKER = "rp_fire_flicker"  # On a firelight: how far it swings about that
RP_FIRE_NUMBER = "rp_fire_number"  # On a fire that had a lamp. Only a new copy shares it
RP_SKY = "rp_sky"  # On a painted sky's world
RP_WORLD_BEFORE_SKY = (
    "rp_world_before_sky"  # On a scene of release 0.1.0 with a sky: the user's world
)
RP_DAY_WORLD_BEFORE_SKY = "rp_day_world_before_sky"  # And the day's
RP_LOOK_THROUGH = "rp_look_through"  # On a scene: the look-through's group or collection
RP_LOOK_HANDLE = "rp_look_handle"  # On the object that follows the character
RP_LOOK_CHARACTER = "rp_look_character"  # On each object of the character
RP_LOOK_RADIUS = "rp_look_radius"  # On a scene: the size of the hole
RP_STAYS_SHUT = "rp_stays_shut"  # On an object. At 1, it never opens
# On the grey material that lets a bare wall open: its first settings
RP_LOOK_STAND_IN = "rp_look_stand_in"
RP_LOOK_SLOT = "rp_look_slot"  # On a mesh that had no slot until it was given that material

# --- People and cloth

RP_MANNEQUIN = "rp_mannequin"  # On a mannequin's rig
RP_PIECE = "rp_piece"  # On a piece of clothing: its name in the wardrobe
RP_PLAIN = "rp_plain"  # On the plain materials of people
RP_ON_PATH = "rp_on_path"  # On an action whose keys of the rig itself are those of a walk
RP_CYCLE = "rp_cycle"  # On an action that loops
# On a crowd's points: the piece's number times the count of bones, plus the bone's
RP_PART = "rp_part"
# On a crowd's table of distances: a signature of the keys that it was made from
RP_PACE_TABLE = "rp_pace_table"
RP_SECONDS = "rp_seconds"  # Attributes of that table
RP_FOOTING = "rp_footing"
RP_FLUTTER = "rp_flutter"  # On a cloth: the strength of its gusts
RP_CLOTH_METRE = "rp_cloth_metre"  # On a cloth: the length of a metre when it was added
RP_BAKED = "rp_baked"  # On a cloth: a signature of what it was baked from
RP_TOW = "rp_tow"  # On paper: how firmly a point follows the whirlwind, once its sheet is flying
RP_ROW = "rp_row"  # On ribbons: a point's row, counted from the loose end, and the last row
RP_LAST_ROW = "rp_last_row"

# --- Stepped animation

STEP_MODIFIER = "Rushing Place Step"  # The name of each F-curve modifier that stepping adds
INDIRECT_STEP_MODIFIER = f"{STEP_MODIFIER} (Indirect)"  # On what only moves a stepped character
# On an action that was copied to be stepped: the shared or linked one, and the copy's digest
RP_STEPPED_COPY = "rp_stepped_copy"
STEPPED_TRACK = " | stepped "  # In the name of the copy of a library's NLA track, before a digest

# --- Snapshots for icons, which are temporary files

RP_MOMENT = "rp_moment"  # On each collection: the frame and the rate of the scene that it came from
RP_POSES = "rp_poses"  # On each collection: where rigid bodies are
RP_UNSAVED_PAINT = "rp_painted"  # On each collection: the images that have unsaved paint

# --- Settings of the sidebar, registered on scenes

RP_CANVAS = "rp_canvas"
RP_VIDEO = "rp_video"
RP_MASTER = "rp_master"
RP_PRORES = "rp_prores"
RP_LAYERS = "rp_layers"
RP_NORMAL_STORE = "rp_normal_store"
RP_BAKE_ON_IMPORT = "rp_bake_on_import"
THUMBNAIL_SETTINGS = "rushing_place_thumbnails"

# --- Settings registered on a viewport's shading, which are saved with the file's screens

LIVE_PREVIEW = "rushing_place_live"  # Whether Live Preview is on
ZONE_VIEW = "rushing_place_zones"  # Whether Zone View is on
SHADING_ORIGINALS = "rushing_place_originals"  # The user's settings that a preview has changed

# --- Families of names

SCENE_VALUES = (
    # What the artist sets of a day.
    "time_of_day|sun_by_hand|latitude|month|day_of_month|north|follow_sunrise|azimuth|elevation",
    "(sun|moon|ambient)_strength|use_haze|haze_(distance|height)",
    r"moment_\d+_(hour|sun|moon|ambient|sky|horizon|haze|mist)",
    # What drivers work out from that, and what materials read.
    "declination|sun_bearing|solar_hours|colour_hour|ages|age_ends|weights|weight",
    "has_day|night|haze_density|(sun|moon)_direction|(sun|moon|ambient)_light",
    "(sky|horizon|haze)_colour",
    # The rig and the chosen lamps.
    "has_rig|has_lamps|(key|fill|rim|lamp_[1-4])_(position|light|aim|cone|shown)",
    "world_light|all_named",
    "power|look_(centre|radius)",
)
"""Patterns of the scene's custom properties that drivers and shaders read, less the prefix."""


def scene_property(name: str) -> str:
    if not re.fullmatch("|".join(SCENE_VALUES), name):
        raise KeyError(f"{name!r} is not declared in SCENE_VALUES")
    return PREFIX + name


def moment_property(number: int, name: str) -> str:
    return scene_property(f"moment_{number}_{name}")


def air_attribute(name: str) -> str:
    """A value that a modifier gives the material of its cards."""
    return f"{RP_AIR}_{name}"


def redrawn_attribute(level: int) -> str:
    """On a hull: whether the instance at this level of nesting has drawn it again."""
    return f"{PREFIX}outline_redrawn_{level}"


STORES = {"ATTRIBUTE": RP_SMOOTH_NORMAL, "UV": RP_SMOOTH_UV, "COLOUR": RP_SMOOTH_COLOUR}
"""The attribute of each way to keep smooth normals. The first alone is in the object's space."""
