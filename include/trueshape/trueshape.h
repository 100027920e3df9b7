/* All of trueshape. Start with base.h, which has the rules that every call follows. */
#ifndef TRUESHAPE_H
#define TRUESHAPE_H

#include "trueshape/base.h"
#include "trueshape/build.h"
#include "trueshape/context.h"
#include "trueshape/data_source.h"
#include "trueshape/definitions.h"
#include "trueshape/draw.h"
#include "trueshape/edit.h"
#include "trueshape/game_folder.h"
#include "trueshape/move.h"
#include "trueshape/native.h"
#include "trueshape/pack.h"
#include "trueshape/paging.h"
#include "trueshape/player.h"
#include "trueshape/prefab.h"
#include "trueshape/ray.h"
#include "trueshape/registry.h"
#include "trueshape/shape.h"
#include "trueshape/storage.h"
#include "trueshape/tree.h"
#include "trueshape/world.h"
#include "trueshape/xml.h"

#endif
