# In double precision. Debian gives that build a name of its own.
bullet_dep = dependency('bullet-float64', 'bullet', version: '>= 3.24', required: get_option('physics'), include_type: 'system')
if bullet_dep.found()
  other_modules += {
    'physics': {
      'sources': files(
        'body.c',
        'bullet-links.cc',
        'bullet-queries.cc',
        'bullet-shapes.cc',
        'bullet-space.cc',
        'calls.c',
        'character.c',
        'collider.c',
        'complaints.c',
        'fit.c',
        'follow.c',
        'frames.c',
        'geometry.c',
        'joint-guides.c',
        'joint-types.c',
        'joints.c',
        'module.c',
        'motion.c',
        'push-action.c',
        'settings.c',
        'settle.c',
        'things.c',
        'touches.c',
        'walker.c',
        'world.c',
      ),
      'libraries': [bullet_dep, cglm_dep],
    },
  }
endif
